protocol: 1
name: JavaScript
extensions: [.js, .mjs, .cjs]
# Generated documentation is full of them.
incidental: true
package: nodejs
locate: [-p, process.execPath]
paths: [/usr/share/nodejs]
environment: {OPENSSL_CONF: /dev/null}
compile: [node, --check, "{main}"]
# A short stack trace leaves the error's own line among those that are shown.
run: [node, "--max-old-space-size={heap_mib}", "--stack-size={stack_kib}", --stack-trace-limit=2, "{program}/{main}"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"', "'", "`"]
  keywords: break case class const continue else false for function if let new null of return switch this true var while
  connectives: ["&&", "||"]
  telltales: [console.log(, require(, process.stdin, "function ", ===, readFileSync]
entry: {imports: [require, import, from], folder_modules: [index]}
project:
  tests: [test*, __tests__/*, "*.test.*", "*.spec.*", "*.config.*"]
  settings: [package.json]
  missing_errors: [MODULE_NOT_FOUND]
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 64MiB}
memory_errors: [heap out of memory, Array buffer allocation failed]
thread_errors: [EAGAIN]
crash_errors: ["\n    at "]
crashes:
  - {when: [Maximum call stack size], kind: stack_overflow, say: "a stack overflow: a recursion that never ends or goes too deep"}
  - {when: [Cannot read properties, Cannot set properties], kind: bad_pointer, say: "TypeError: this uses a value that is undefined or null, as after an index out of range"}
  - {when: [is not a function, is not iterable], kind: wrong_type, say: "TypeError: a value here has the wrong type for what is done with it"}
  - {when: [ReferenceError], kind: unknown_name, say: "ReferenceError: a name here is not defined, or not yet"}
self_test: |
  const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(" ").map(Number);
  console.log(a + b);
jobe:
  id: nodejs
  file: prog.js
  # Node runs a module only from a name that it knows, and CodeRunner's end in .nodejs.
  run: name={file}; case $name in *.js|*.mjs|*.cjs) ;; *) cp "$name" "$name.js"; name=$name.js ;; esac; node {interpreterargs} "$name" {runargs}
  parameters: {interpreterargs: --use_strict}
  # V8 reserves gigabytes of addresses that it never uses.
  fixed: {memorylimit: 0}
harnesses:
  calls:
    files: [calls_driver.cjs]
    compile: [node, .harness/calls_driver.cjs, --check, "{main}", "{provided}", --, "{own}"]
    run: [node, "--max-old-space-size={heap_mib}", "--stack-size={stack_kib}", "{program}/.harness/calls_driver.cjs", "{program}",
          "{main}", "{provided}", --, "{own}"]
    starter:
      file: solution.js
      function: "function {name}({parameters}) {\n}\n\n"
      class: "class {name} {\n{members}}\n\n"
      constructor: "  constructor({parameters}) {\n  }\n"
      method: "\n  {name}({parameters}) {\n  }\n"
      parameter: "{name}"
      any type: ""
  called: {files: [called.cjs], run: [env], environment: {NODE_OPTIONS: --require=./.harness/called.cjs}}
  style:
    package: clang-format
    run: [clang-format, --dry-run, --Werror, --fallback-style=Google]
    switches: {clang-format off: clang-format oft}
  interrupt: {run: [timeout, --foreground, -sINT, -k0.5, "0.6"], environment: {NODE_OPTIONS: --trace-sigint}}
