protocol: 1
name: Perl
extensions: [.pl, .perl]
headers: [.pm]
secondary: true
package: perl
paths: [/usr/share/perl*]
compile: [sh, -c, 'perl -I. -c "$0" 2>.log; status=$?; grep -v "syntax OK$" .log >&2; rm .log; exit $status', "{main}"]
# A fixed seed makes the order of hashes, and so the verdict, the same on every run.
environment: {PERL_HASH_SEED: 0}
run: [perl, "-I{program}", "{program}/{main}"]
syntax:
  line_comment: "#"
  quotes: ['"', "'"]
  keywords: else elsif for foreach if last my next return sub unless use while
  telltales: ["my $", "my @", "my (", use strict, <STDIN>, <>, $_, "print ", ";\n", /perl]
entry: {imports: [use, require]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 16MiB}
memory_errors: [Out of memory]
self_test: my ($x, $y) = split " ", <STDIN>; print $x + $y;
