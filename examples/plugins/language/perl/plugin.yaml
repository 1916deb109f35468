protocol: 1
name: Perl
extensions: [.perl]
package: perl
paths: [/usr/share/perl*]
compile: [perl, -c, "{main}"]
run: [perl, "{program}/{main}"]
allowance: {time_factor: 3, extra_time: 2s}
memory_errors: [Out of memory]
self_test: my ($a, $b) = split " ", <STDIN>; print $a + $b;
