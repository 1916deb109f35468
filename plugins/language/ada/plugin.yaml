protocol: 1
name: Ada
extensions: [.adb, .ada]
headers: [.ads]
secondary: true
package: gnat
uses: [gnatmake, gnatchop]
# A unit's file must have the unit's name, which gnatchop gives it. The program starts in the last unit of {main}.
compile:
  - sh
  - -ec
  - |
    mkdir .units
    find . -name '*.ad[abs]' ! -path './.units/*' -exec sh -c 'gnatchop -q -r -w "$0" .units >/dev/null 2>&1' {} \;
    gnatchop -r -w "$0" .units >.chopped || { cat .chopped >&2; exit 1; }
    cd .units
    gnatmake -q -O2 "$@" "$(tail -n 1 ../.chopped | sed 's|.*[/ ]||')" -o ../.main
  - "{main}"
  - "{flags}"
run: ["{program}/.main"]
syntax: {line_comment: --, quotes: ['"'], keywords: begin else elsif end for function if in is loop procedure return then while with}
entry: {imports: [with]}
memory_errors: [heap exhausted]
crash_errors: ["\nraised "]
self_test: |
  with Ada.Integer_Text_IO; use Ada.Integer_Text_IO;
  procedure Sum is A, B : Integer; begin Get (A); Get (B); Put (A + B); end Sum;
