// Makes a test's calls and reports each value. See docs/languages.md for the protocol.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "calls_binding.h"

typedef struct grader_value {
  char kind;
  // A string's own bytes, or digits.
  char* text;
  int count;
  struct grader_value** items;
  // The array that the program was given, which from then on is the value.
  void* array;
  char element;
  // The variable that holds it.
  char* name;
  // Every value stays in this list, so that none looks like the program's leak.
  struct grader_value* previous;
} Value;

enum { kMaxFunctions = 200 };

static struct {
  const char* name;
  void (*callee)(grader_arguments);
} functions[kMaxFunctions];
static int function_count;
static Value* newest;
static Value* returned;
static FILE* channel;
int grader_returned_length;

static Value* new_value(char kind, const char* text, int count) {
  Value* value = malloc(sizeof *value);
  *value = (Value){.kind = kind,
                   .text = strdup(text),
                   .count = count,
                   .items = calloc(count + 1, sizeof(Value*)),
                   .previous = newest};
  return newest = value;
}

static Value* new_number(long double number, char kind) {
  char digits[64];
  if (kind == 'b') return new_value('b', number != 0 ? "1" : "0", 0);
  const int is_whole = kind == 'i' && number > -2e19L && number < 2e19L && __builtin_floorl(number) == number;
  snprintf(digits, sizeof digits, is_whole ? "%.0Lf" : "%.17Lg", number + 0.0L);
  return new_value(is_whole ? 'i' : 'f', digits, 0);
}

static Value* new_text(const char* text) {
  return new_value(text ? 's' : 'n', text ? text : "", 0);
}

static void read_array(Value* value) {
  for (int i = 0; value->array && i < value->count; ++i) {
    if (value->element == 'i') value->items[i] = new_number(((int*)value->array)[i], 'i');
    if (value->element == 'l') value->items[i] = new_number(((long long*)value->array)[i], 'i');
    if (value->element == 'f') value->items[i] = new_number(((double*)value->array)[i], 'f');
    if (value->element == 's') value->items[i] = new_text(((char**)value->array)[i]);
  }
}

void grader_add(const char* name, void (*callee)(grader_arguments)) {
  functions[function_count].name = name;
  functions[function_count++].callee = callee;
}

long grader_integer(Value* value) {
  return strtol(value->text, NULL, 10);
}

double grader_real(Value* value) {
  return strtod(value->text, NULL);
}

char* grader_text(Value* value) {
  return value->text;
}

int grader_length(Value* value) {
  return value->count;
}

void* grader_array(Value* value, char element) {
  if (value->array) return value->array;
  value->element = element;
  value->array = malloc(value->count * (element == 'i' ? sizeof(int) : sizeof(long long)));
  for (int i = 0; i < value->count; ++i) {
    if (element == 'i') ((int*)value->array)[i] = (int)grader_integer(value->items[i]);
    if (element == 'l') ((long long*)value->array)[i] = grader_integer(value->items[i]);
    if (element == 'f') ((double*)value->array)[i] = grader_real(value->items[i]);
    if (element == 's') ((char**)value->array)[i] = value->items[i]->text;
  }
  return value->array;
}

void grader_return_number(long double number, char kind) {
  returned = new_number(number, kind);
}

void grader_return_text(const char* text) {
  returned = new_text(text);
  // The caller owns it now.
  new_value('n', "", 0)->array = (void*)text;
}

static void return_array(const void* array, char element) {
  if (grader_returned_length < 0 || grader_returned_length > 1 << 24 ||
      (!array && grader_returned_length > 0))
    return;
  Value* value = new_value('q', "", grader_returned_length);
  value->array = (void*)array;
  value->element = element;
  read_array(value);
  // A copy, since a later call may fill the same static array.
  returned = new_value('q', "", value->count);
  memcpy(returned->items, value->items, value->count * sizeof(Value*));
}

void grader_return_ints(const int* array) {
  return_array(array, 'i');
}

void grader_return_longs(const long long* array) {
  return_array(array, 'l');
}

void grader_return_reals(const double* array) {
  return_array(array, 'f');
}

void grader_return_texts(const void* array) {
  return_array(array, 's');
}

static Value* evaluate(char** rest) {
  const char* word = strsep(rest, " \n");
  Value* value = new_value(word[0], strchr(word, ':') + 1, atoi(word + 1));
  for (int i = 0; i < value->count; ++i) value->items[i] = evaluate(rest);
  if (value->kind == 's') {
    const size_t length = strlen(value->text) / 2;
    for (size_t i = 0; i < length; ++i)
      value->text[i] = (char)strtol((char[]){value->text[2 * i], value->text[2 * i + 1], 0}, NULL, 16);
    value->text[length] = '\0';
    value->text = realloc(value->text, length + 1);
  }
  for (Value* each = newest; value->kind == 'v' && each; each = each->previous) {
    if (each->name && strcmp(each->name, value->text) == 0) return each;
  }
  for (int i = 0; value->kind == 'c' && i < function_count; ++i) {
    if (strcmp(functions[i].name, value->text) != 0) continue;
    returned = new_value('n', "", 0);
    grader_returned_length = 0;
    functions[i].callee(value->items);
    return returned;
  }
  return value;
}

static void write_value(Value* value) {
  read_array(value);
  fprintf(channel, "%c%d:%s", value->kind, value->count, value->kind == 's' ? "" : value->text);
  for (const char* byte = value->text; value->kind == 's' && *byte; ++byte)
    fprintf(channel, "%02x", (unsigned char)*byte);
  for (int i = 0; i < value->count; ++i) {
    fputc(' ', channel);
    write_value(value->items[i]);
  }
}

// The linker starts this in place of main, whether or not the program has one.
int __wrap_main(void) {
  // An exercise may well define its own dup or getline.
  FILE* request = fdopen((int)syscall(SYS_dup, STDIN_FILENO), "r");
  channel = fdopen((int)syscall(SYS_dup, STDOUT_FILENO), "w");
  // What the program prints joins its standard error, and it has no input.
  syscall(SYS_dup3, STDERR_FILENO, STDOUT_FILENO, 0);
  if (!freopen("/dev/null", "r", stdin)) abort();
  static char* line;
  for (size_t room = 0; getdelim(&line, &room, '\n', request) > 0;) {
    char* rest = line;
    const char* variable = strsep(&rest, " ") + strlen("=1:");
    Value* value = evaluate(&rest);
    if (*variable) {
      Value* named = new_value('n', "", 0);
      for (Value* each = named; each; each = each->previous) {
        if (each->name && strcmp(each->name, variable) == 0) each->name[0] = '\0';
      }
      free(value->name);
      value->name = strdup(variable);
      value = named;
    }
    fputs("\n\x1e", channel);
    write_value(value);
    fputc('\n', channel);
    fflush(channel);
  }
  return 0;
}
