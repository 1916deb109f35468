protocol: 1
languages: [cpp]
package: catch2
needs: [/usr/include/catch2/catch.hpp]
files: [runner.cpp, ../googletest/case_record.h]
uses: [g++]
prepare: [g++, "-std={standard}", -c, .harness/runner.cpp]
# The runner has Catch2's implementation already, which would take far longer to compile than the tests.
compile: [sh, -c, 'find . -name "*.c[cpx+]*" ! -path "*/.harness/*" -exec sed -i -E "s/^ *# *define +CATCH_CONFIG_(MAIN|RUNNER).*//" {} + && exec g++ "$@"',
          sh, -O0, "-std={standard}", "-idirafter{folders}", -idirafter/usr/include/catch2, "{program}/runner.o", "{sources}", -pthread,
          "-Wl,--wrap=main,--allow-multiple-definition", -o, .main, "{flags}"]
compile_alone: [g++, -Wall, "-std={standard}", "-idirafter{folders}", -fsyntax-only, -x, c++, "{own}", "{flags}"]
run: ["{program}/.main"]
