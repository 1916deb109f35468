protocol: 1
name: PHP
extensions: [.php]
secondary: true
package: php-cli
paths: [/etc/php, /usr/share/zoneinfo]
compile: [sh, -ec, 'for file; do php -n -d display_errors=stderr -l "$file" >/dev/null; done', sh, "{sources}"]
run: [php, -d, memory_limit=-1, -d, display_errors=stderr, -d, log_errors=0, "{program}/{main}"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"', "'"]
  keywords: as break class continue echo else false for foreach function if new null return true while
entry: {imports: [require, require_once, include, include_once]}
project: {tests: [tests/*, "*Test.php", vendor/*]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 32MiB}
memory_errors: [Out of memory]
crash_errors: [Fatal error]
self_test: <?php echo array_sum(explode(" ", trim(fgets(STDIN))));
jobe:
  id: php
  file: prog.php
  compile: php -l {file}
  run: php {interpreterargs} {file} {runargs}
  parameters: {interpreterargs: --no-php-ini}
