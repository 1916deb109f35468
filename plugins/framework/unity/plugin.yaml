# Debian has no package of it, so unity.c and its headers are among the suite's files. The suite has the main.
protocol: 1
languages: [c]
files: [runner.c, ../googletest/case_record.h]
compile: [gcc, -O1, -std=gnu11, "-idirafter{folders}", "{sources}", .harness/runner.c,
          "-Wl,--wrap=UnityDefaultTestRun,--allow-multiple-definition", -o, .main, "{flags}", -lm]
compile_alone: [gcc, -Wall, -std=gnu11, "-idirafter{folders}", -fsyntax-only, -x, c, "{own}", "{flags}"]
run: ["{program}/.main"]
