// Reads a number of steps and of KiB. Does that much work, holds that much memory, and prints "done".
// With an argument it prints its own CPU time in microseconds instead.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(int argc, char** argv) {
  long steps, kib;
  if (argv == NULL || scanf("%ld %ld", &steps, &kib) != 2) return 1;
  char* volatile memory = malloc(kib * 1024 + 1);
  memset(memory, 1, kib * 1024);
  unsigned long state = 1;
  for (long i = 0; i < steps; ++i) state = (state ^ state >> 7) * 6364136223846793005UL + 1;
  // A negative count asks for that many microseconds, by the process's own clock.
  while (clock() < -steps) continue;
  if (argc > 1) return printf("%ld\n", (long)clock()) < 0;
  puts(state == 0 ? "" : "done");
}
