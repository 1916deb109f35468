#include "words.h"

int count_words(const char* text) {
  int count = 0;
  for (int in_word = 0; *text; ++text) {
    const int is_letter = *text != ' ' && *text != '\n';
    count += is_letter && !in_word;
    in_word = is_letter;
  }
  return count;
}
