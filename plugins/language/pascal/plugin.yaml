protocol: 1
name: Pascal
extensions: [.pas, .pp]
secondary: true
package: fp-compiler
paths: [/etc/fpc*]
compile: [fpc, -O2, -Sgic, -XS, -v0ew, -l-, -dONLINE_JUDGE, "-Fu{folders}", "{flags}", "{main}", -o./.main]
run: ["{program}/.main"]
syntax:
  line_comment: //
  block_comment: ["{", "}"]
  quotes: ["'"]
  keywords: and array begin do downto else end for function if of or procedure repeat then to until var while
entry: {imports: [uses]}
memory_errors: [Runtime error 203, EOutOfMemory]
crash_errors: [Runtime error]
self_test: "var a, b: longint; begin read(a, b); writeln(a + b) end."
jobe:
  id: pascal
  file: prog.pas
  compile: fpc {compileargs} -Fe{file}.err -o{file}.exe {file} >/dev/null 2>&1 || cat {file}.err >&2
  run: ./{file}.exe {runargs}
  parameters: {compileargs: -vew -Se}
