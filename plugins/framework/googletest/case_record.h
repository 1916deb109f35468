/* How a runner in C or C++ reports a case. See docs/plugins.md.
   It is C90, since it is compiled with the problem's flags. It asks the kernel directly, since an exercise
   may well define its own read or strlen. */
#pragma once
#pragma GCC system_header

#include <sys/syscall.h>

extern long record_syscall(long number, ...) __asm__("syscall");

static char record_key[256];
static long record_channel;

/* Before any constructor of the program's. What it prints joins its standard error. The child of a death test
   finds no key, and records nothing. */
__attribute__((constructor(101))) static void open_record_channel(void) {
  record_syscall(SYS_read, 0L, record_key, sizeof record_key - 1);
  record_channel = record_syscall(SYS_dup, 1L);
  record_syscall(SYS_dup3, 2L, 1L, 0L);
}

static void record_field(const volatile char* text, const char* end) {
  long length = 0;
  while (text[length] != '\0') ++length;
  record_syscall(SYS_write, record_channel, text, length);
  record_syscall(SYS_write, record_channel, end, 1L);
}

static void record_case(const char* status, const char* name, const char* selector, const char* message,
                        const char* place) {
  record_field(record_key, "\x1f");
  record_field(status, "\x1f");
  record_field(name, "\x1f");
  record_field(selector, "\x1f");
  record_field("", "\x1f");
  record_field(message, "\x1f");
  record_field(place, "\x1e");
}
