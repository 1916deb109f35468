protocol: 1
name: Ada
extensions: [.adb, .ada]
headers: [.ads]
secondary: true
package: gnat
uses: [gnatmake, gnatchop]
files: [compile.sh]
compile: [sh, .harness/compile.sh, "{main}", "{flags}"]
run: ["{program}/.main"]
syntax: {line_comment: --, quotes: ['"'], keywords: begin else elsif end for function if in is loop procedure return then while with}
entry: {imports: [with]}
memory_errors: [heap exhausted]
crash_errors: ["\nraised "]
self_test: |
  with Ada.Integer_Text_IO; use Ada.Integer_Text_IO;
  procedure Sum is A, B : Integer; begin Get (A); Get (B); Put (A + B); end Sum;
