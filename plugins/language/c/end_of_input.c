/* Loaded into a program to end it at the moment when it asks for more input than there is. What it has
   printed by then is what a person would have seen before typing the next line. */
#define _GNU_SOURCE
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static ssize_t read_or_stop(void* cookie, char* buffer, size_t size) {
  (void)cookie;
  const long count = syscall(SYS_read, STDIN_FILENO, buffer, size);
  if (count > 0) return count;
  fflush(stdout);
  _exit(0);
}

/* C++ streams read the descriptor of stdin themselves, and the stream below has none. */
ssize_t read(int descriptor, void* buffer, size_t size) {
  return descriptor <= STDIN_FILENO ? read_or_stop(NULL, buffer, size)
                                    : syscall(SYS_read, descriptor, buffer, size);
}

__attribute__((constructor)) static void replace_stdin(void) {
  stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_or_stop});
}
