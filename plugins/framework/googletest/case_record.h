// How a runner in C or C++ reports a case. See docs/plugins.md.
#pragma once

#include <stdio.h>
#include <unistd.h>

static char record_key[256];
static FILE* record_channel;

// Before any constructor of the program's. What it prints joins its standard error.
__attribute__((constructor(101))) static void open_record_channel(void) {
  if (read(STDIN_FILENO, record_key, sizeof record_key - 1) <= 0) _exit(2);
  record_channel = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

static void record_case(const char* status, const char* name, const char* selector, const char* message) {
  fprintf(record_channel, "%s\x1f%s\x1f%s\x1f%s\x1f\x1f%s\x1e", record_key, status, name, selector, message);
  fflush(record_channel);
}
