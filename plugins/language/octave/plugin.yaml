protocol: 1
name: Octave
extensions: [.m]
secondary: true
package: octave
paths: [/usr/share/octave, /etc/octave.conf, /usr/share/zoneinfo]
environment: {OPENBLAS_NUM_THREADS: 1, OMP_NUM_THREADS: 1}
compile: [sh, -c, 'FILE=$0 exec octave-cli -qfH --eval "__parse_file__(make_absolute_filename(getenv(\"FILE\")));"', "{main}"]
uses: [octave-cli]
run: [sh, -c, 'FILE=$0 exec octave-cli -qfH --path program --eval "max_recursion_depth(1e6); max_stack_depth(1024); source(getenv(\"FILE\"));"', "{program}/{main}"]
syntax: {line_comment: "%", quotes: ['"'], keywords: break else elseif end for function if return while}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 96MiB}
memory_errors: [out of memory]
self_test: printf("%d", sum(scanf("%d", 2)));
jobe:
  id: octave
  file: prog.m
  run: octave-cli {interpreterargs} {file} {runargs}
  parameters: {interpreterargs: --norc --no-window-system --silent -H, memorylimit: 500}
