protocol: 1
languages: [cpp]
package: libgtest-dev
needs: [/usr/lib/*/libgtest.a]
files: [runner.cpp, case_record.h]
uses: [g++]
prepare: [sh, -c, "g++ -std={standard} -c .harness/runner.cpp && for each in /usr/lib/*/libgmock.a; do [ ! -f $each ] || echo -lgmock; done > libraries"]
compile: [g++, -O0, "-std={standard}", "-idirafter{folders}", "{program}/runner.o", "{sources}", "@{program}/libraries", -lgtest, -pthread,
          "-Wl,--wrap=main,--allow-multiple-definition", -o, .main, "{flags}"]
compile_alone: [g++, -Wall, "-std={standard}", "-idirafter{folders}", -fsyntax-only, -x, c++, "{own}", "{flags}"]
run: ["{program}/.main"]
