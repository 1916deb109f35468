#include <stdio.h>

#include "words.h"

int main(int count, char** arguments) {
  static char text[65536];
  FILE* input = count == 3 ? fopen(arguments[1], "r") : NULL;
  FILE* output = input ? fopen(arguments[2], "w") : NULL;
  if (!output) return 1;
  text[fread(text, 1, sizeof text - 1, input)] = '\0';
  fprintf(output, "%d\n", count_words(text));
  return fclose(input) | fclose(output);
}
