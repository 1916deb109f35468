// interactor INPUT ANSWER FEEDBACK_FOLDER, talking on standard input and output. 42 accepts, and 43 rejects.
#include <stdio.h>

static int reject(const char* folder, const char* reason) {
  char path[4096];
  snprintf(path, sizeof path, "%steammessage.txt", folder);
  fputs(reason, fopen(path, "w"));
  return 43;
}

int main(int argc, char** argv) {
  int secret, guess;
  if (argc < 4 || fscanf(fopen(argv[1], "r"), "%d", &secret) != 1) return 1;
  for (int guesses = 1; guesses <= 10; ++guesses) {
    if (scanf("%9d", &guess) != 1) return reject(argv[3], "expected a guess");
    puts(guess == secret ? "correct" : guess < secret ? "higher" : "lower");
    fflush(stdout);
    if (guess == secret) return 42;
  }
  return reject(argv[3], "10 guesses were not enough");
}
