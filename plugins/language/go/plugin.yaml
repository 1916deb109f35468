protocol: 1
name: Go
extensions: [.go]
package: golang-go
locate: [env, GOROOT]
paths: [/usr/share/go-*, "{prefix}/src", "{prefix}/pkg", "{prefix}/VERSION", "{prefix}/go.env"]
environment: {GO111MODULE: "off", GOTOOLCHAIN: local, GOFLAGS: -buildvcs=false, CGO_ENABLED: 0, GOMAXPROCS: 2}
uses: [go]
files: [prepare.sh, compile.sh]
prepare: [sh, .harness/prepare.sh]
compile: [sh, .harness/compile.sh, "{sources}"]
run: ["{program}/.main"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"', "'", "`"]
  keywords: break case const continue else false for func if import map package range return struct switch true type var
  connectives: ["&&", "||"]
  telltales: [package main, func main(, fmt.Print, fmt.Scan, " := "]
  narrower: {int64: int32, float64: float32}
entry: {marker: func main(}
project:
  tests: ["*_test.go"]
  missing_errors: [could not import]
allowance: {extra_time: 1s, memory_factor: 2, runtime_memory: 16MiB}
memory_errors: ["runtime: out of memory"]
thread_errors: [failed to create new OS thread]
crash_errors: ["\ngoroutine "]
crashes:
  - {when: [index out of range, slice bounds out of range], kind: out_of_bounds, say: "an index is out of range"}
  - {when: [divide by zero], kind: division_by_zero, say: "a division by zero"}
  - {when: [nil pointer dereference, entry in nil map], kind: bad_pointer, say: "this uses a pointer or a map that is nil"}
  - {when: [stack overflow], kind: stack_overflow, say: "a stack overflow: a recursion that never ends or goes too deep"}
self_test: |
  package main
  import "fmt"
  func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }
harnesses:
  style: {package: golang-go, uses: [gofmt], files: [style.sh], run: [sh, "{program}/.harness/style.sh"]}
  interrupt: {run: [timeout, --foreground, -sQUIT, -k0.5, "0.3"]}
