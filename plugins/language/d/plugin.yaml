protocol: 1
name: D
extensions: [.d]
secondary: true
package: gdc
compile: [gdc, -O2, -static-libphobos, "-I{folders}", "{flags}", "{sources}", -o, .main]
run: ["{program}/.main", "--DRT-gcopt=parallel:0"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"', "'", "`"]
  keywords: auto break class continue else false for foreach if import int long new return struct true void while
entry: {marker: main(}
allowance: {memory_factor: 2, runtime_memory: 16MiB}
memory_errors: [OutOfMemoryError, Memory allocation failed]
self_test: |
  import std.stdio;
  void main() { int a, b; readf(" %d %d", a, b); writeln(a + b); }
