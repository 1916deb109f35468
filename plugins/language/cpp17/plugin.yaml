protocol: 1
name: C++17
extensions: [.cpp, .cc, .cxx, .c++]
headers: [.h, .hpp, .hh, .hxx, .h++, .tpp, .tcc, .ipp, .inl]
preferred: true
aliases: [cpp]
# Contests build with the newest standard.
in_packages: cpp20
package: g++
variables: {standard: gnu++17}
compile: [g++, -O2, -Wall, -static, "-std={standard}", -DONLINE_JUDGE, "-idirafter{folders}",
          -x, c++, "{sources}", -o, .main, "{flags}", -lm]
run: ["{program}/.main"]
shortcuts:
  with_tool: {mold: [-fuse-ld=mold, "-Wl,--no-fork,--no-threads"]}
  header_line: ["#include <", ">"]
  whole_library: [bits/stdc++.h]
  precompile: [g++, -O2, -Wall, -static, "-std={standard}", -DONLINE_JUDGE, -x, c++-header, "{sources}", -o, "{main}.gch"]
  use_precompiled: ["-I{program}"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"', "'"]
  keywords: auto bool break case char class const continue default delete do double else false float for goto if int long
    namespace new return short sizeof static struct switch template true typedef unsigned using void while
  connectives: ["&&", "||"]
  narrower: {long long: int, int64_t: int32_t, size_t: unsigned short, int: short, double: float}
entry: {marker: main(, includes: [include]}
project:
  tests: [test*, "*_test.*", "*_tests.*"]
  missing_errors: [No such file or directory]
  dialect: {void main: int main}
memory_errors: [std::bad_alloc]
thread_errors: [Resource temporarily unavailable]
too_large_to_link: [relocation truncated to fit]
hints:
  - when: [is ambiguous, redeclared as different kind]
    say: >
      one of your names may clash with one that newer C++ added to std, such as visit, size, data or byte.
      Rename it, or try --language cpp14.
self_test: |
  #include <iostream>
  int main() { int a, b; std::cin >> a >> b; std::cout << a + b; }
