protocol: 1
name: Racket
extensions: [.rkt]
secondary: true
package: racket
paths: [/usr/share/racket, /etc/racket]
compile: [raco, make, "{main}"]
# Copying changes the times of files, so what was compiled is trusted without them.
environment: {PLT_COMPILED_FILE_CHECK: exists}
run: [racket, "{program}/{main}"]
syntax: {line_comment: ;, block_comment: ["#|", "|#"], quotes: ['"'], keywords: and cond define else for if lambda let or}
entry: {imports: [require], includes: [require]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 160MiB}
memory_errors: [out of memory]
self_test: |
  #lang racket/base
  (displayln (+ (read) (read)))
