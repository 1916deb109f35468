protocol: 1
name: R
extensions: [.r]
secondary: true
package: r-base-core
paths: [/etc/R, /usr/share/R, /usr/share/zoneinfo]
environment: {OPENBLAS_NUM_THREADS: 1, OMP_NUM_THREADS: 1, TZ: UTC}
compile: [Rscript, --vanilla, --default-packages=base, -e, "for (file in commandArgs(TRUE)) parse(file)", "{sources}"]
run: [Rscript, --vanilla, --max-ppsize=500000, -e, "options(expressions = 500000); source(commandArgs(TRUE)[1], print.eval = TRUE, chdir = FALSE)",
      "{program}/{main}"]
syntax: {line_comment: "#", quotes: ['"', "'"], keywords: FALSE NULL TRUE break else for function if in next repeat while}
entry: {imports: [source]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 96MiB}
memory_errors: [cannot allocate]
crash_errors: [Execution halted]
self_test: cat(sum(scan("stdin", quiet = TRUE)))
