protocol: 1
languages: [cpp]
package: catch2
needs: [/usr/include/catch2/catch.hpp, /usr/include/catch2/catch_all.hpp]
files: [runner.cpp, runner3.cpp, prepare.sh, compile.sh, ../googletest/case_record.h]
uses: [g++]
prepare: [sh, .harness/prepare.sh, "-std={standard}"]
compile: [sh, .harness/compile.sh, -O0, "-std={standard}", "-idirafter{folders}", -idirafter/usr/include/catch2, "-idirafter{program}",
          "{program}/runner.o", "{sources}", "@{program}/libraries", -pthread, "-Wl,--wrap=main,--allow-multiple-definition", -o, .main, "{flags}"]
compile_alone: [g++, -Wall, "-std={standard}", "-idirafter{folders}", -fsyntax-only, -x, c++, "{own}", "{flags}"]
run: ["{program}/.main"]
stub: __builtin__exit(86);
partial_flags: [-no-pie, -Wno-error, "-Wl,--unresolved-symbols=ignore-all"]
controls:
  - {when: [REQUIRE, CHECK], compares: true, fails: "{call}({larger} == {smaller})"}
  - {when: [REQUIRE_FALSE, CHECK_FALSE], fails: "{call}({larger} != {smaller})"}
  - {when: [REQUIRE_THROWS, CHECK_THROWS], fails: "{call}((void)0)"}
  - {when: [REQUIRE_THROWS_AS, CHECK_THROWS_AS], fails: "{call}((void)0, std::exception)"}
  - {fails: "REQUIRE({larger} == {smaller})"}
