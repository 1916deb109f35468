# Debian has no package of it, so unity.c and its headers are among the suite's files. The suite has the main.
protocol: 1
languages: [c]
files: [runner.c, ../googletest/case_record.h]
compile: [gcc, -O1, -std=gnu11, "-idirafter{folders}", "{sources}", .harness/runner.c,
          "-Wl,--wrap=UnityDefaultTestRun,--allow-multiple-definition", -o, .main, "{flags}", -lm]
compile_alone: [gcc, -Wall, -std=gnu11, "-idirafter{folders}", -fsyntax-only, -x, c, "{own}", "{flags}"]
run: ["{program}/.main"]
stub: __builtin__exit(86);
partial_flags: [-no-pie, -Wno-error, "-Wl,--unresolved-symbols=ignore-all"]
controls:
  - {when: [TEST_ASSERT_EQUAL, TEST_ASSERT_EQUAL_INT, TEST_ASSERT_EQUAL_UINT, "TEST_ASSERT_EQUAL_*INT[136][624]"],
     fails: "{call}({larger}, {smaller})"}
  - {when: [TEST_ASSERT_EQUAL_STRING], fails: '{call}("{larger}", "{smaller}")'}
  - {when: [TEST_ASSERT, TEST_ASSERT_TRUE], fails: "{call}({larger} == {smaller})"}
  - {when: [TEST_ASSERT_FALSE], fails: "{call}({larger} != {smaller})"}
  - {fails: Unity.TestFailures++}
