// Stands between the suite's own RUN_TEST and Unity, to run all cases or the one that is named.
#include <string.h>

#include "case_record.h"
#include "unity.h"

void __real_UnityDefaultTestRun(UnityTestFunction test, const char* name, const int line);

static const char* selector;

__attribute__((constructor)) static void read_selector(int count, char** arguments) {
  selector = count > 1 ? arguments[1] : NULL;
}

void __wrap_UnityDefaultTestRun(UnityTestFunction test, const char* name, const int line) {
  static char printed[8192];
  if (selector && strcmp(selector, name) != 0) return;
  const UNITY_COUNTER_TYPE failures = Unity.TestFailures;
  const UNITY_COUNTER_TYPE ignored = Unity.TestIgnores;
  // Unity gives its message only by printing it.
  FILE* output = fopen(".unity-output", "w+");
  fflush(stdout);
  dup2(fileno(output), STDOUT_FILENO);
  __real_UnityDefaultTestRun(test, name, line);
  fflush(stdout);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (fseek(output, 1 - (long)sizeof printed, SEEK_END) != 0) rewind(output);
  printed[fread(printed, 1, sizeof printed - 1, output)] = '\0';
  fclose(output);
  const char* message = strstr(printed, "FAIL: ");
  record_case(Unity.TestFailures > failures ? "fail"
              : Unity.TestIgnores > ignored ? "skip"
                                            : "pass",
              name, name, message ? message + strlen("FAIL: ") : "");
}
