/* Stands between the suite's own RUN_TEST and Unity, to run all cases or the one that is named. It keeps to
   the rules of case_record.h. */
#include <linux/fcntl.h>
#include <stdio.h>

#include "case_record.h"
#include "unity.h"

void __real_UnityDefaultTestRun(UnityTestFunction test, const char* name, const int line);
void __wrap_UnityDefaultTestRun(UnityTestFunction test, const char* name, const int line);

static const char* selector;

__attribute__((constructor)) static void read_selector(int count, char** arguments) {
  selector = count > 1 ? arguments[1] : NULL;
}

/* What follows `start` in the text; null if it does not begin with that. */
static const char* after(const char* text, const char* start) {
  while (*start != '\0' && *text == *start) ++text, ++start;
  return *start == '\0' ? text : NULL;
}

/* Unity gives its message only by printing it. */
static const char* message_of(UnityTestFunction test, const char* name, const int line) {
  static char printed[8192];
  const long room = (long)sizeof printed - 1;
  const long output =
      record_syscall(SYS_openat, (long)AT_FDCWD, ".unity-output", (long)(O_RDWR | O_CREAT | O_TRUNC), 0600L);
  const char* at;
  long size;
  fflush(stdout);
  record_syscall(SYS_dup3, output, 1L, 0L);
  __real_UnityDefaultTestRun(test, name, line);
  fflush(stdout);
  record_syscall(SYS_dup3, 2L, 1L, 0L);
  size = record_syscall(SYS_lseek, output, 0L, (long)SEEK_END);
  size = record_syscall(SYS_pread64, output, printed, room, size > room ? size - room : 0L);
  printed[size > 0 ? size : 0] = '\0';
  record_syscall(SYS_close, output);
  for (at = printed; *at != '\0'; ++at) {
    if (after(at, "FAIL: ")) return after(at, "FAIL: ");
  }
  return "";
}

void __wrap_UnityDefaultTestRun(UnityTestFunction test, const char* name, const int line) {
  const UNITY_COUNTER_TYPE failures = Unity.TestFailures;
  const UNITY_COUNTER_TYPE ignored = Unity.TestIgnores;
  const char* message;
  if (selector && !(after(selector, name) && after(name, selector))) return;
  message = message_of(test, name, line);
  record_case(Unity.TestFailures > failures ? "fail"
              : Unity.TestIgnores > ignored ? "skip"
                                            : "pass",
              name, name, message, name);
}
