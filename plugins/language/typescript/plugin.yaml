protocol: 1
name: TypeScript
extensions: [.ts]
secondary: true
package: node-typescript
uses: [tsc]
paths: [/usr/share/nodejs]
environment: {OPENSSL_CONF: /dev/null}
files: [compile.sh]
compile: [sh, .harness/compile.sh, "{main}", "{flags}"]
run: [node, "--max-old-space-size={heap_mib}", "--stack-size={stack_kib}", --stack-trace-limit=2, "{program}/.main.cjs"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"', "'", "`"]
  keywords: break case class const continue else false for function if interface let new null of return this true type while
entry: {imports: [require, import, from], folder_modules: [index]}
project: {tests: [test*, "*.test.*", "*.spec.*", "*.d.ts", "*.config.*"]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 64MiB}
memory_errors: [heap out of memory, Array buffer allocation failed]
crash_errors: ["\n    at "]
self_test: |
  import * as fs from "fs";
  const [a, b]: number[] = fs.readFileSync(0, "utf8").trim().split(" ").map(Number);
  console.log(a + b);
