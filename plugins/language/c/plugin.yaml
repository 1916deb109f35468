protocol: 1
name: C11
extensions: [.c]
headers: [.h]
package: gcc
compile: [gcc, -O2, -Wall, -static, -std=gnu11, -DONLINE_JUDGE, "-idirafter{folders}",
          -x, c, "{sources}", -o, .main, "{flags}", -lm]
run: ["{program}/.main"]
shortcuts:
  with_tool: {mold: [-fuse-ld=mold, "-Wl,--no-fork,--no-threads"]}
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"', "'"]
  keywords: break case char const continue default do double else enum float for goto if int long return short sizeof static
    struct switch typedef unsigned void while
  connectives: ["&&", "||"]
  narrower: {long long: int, int64_t: int32_t, size_t: unsigned short, int: short, double: float}
entry: {marker: main(, includes: [include]}
project:
  tests: [test*, "*_test.*", "*_tests.*"]
  missing_errors: [No such file or directory]
  dialect: {void main: int main}
thread_errors: [Resource temporarily unavailable]
too_large_to_link: [relocation truncated to fit]
self_test: |
  #include <stdio.h>
  int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }
