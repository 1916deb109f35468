# For a problem's or a plugin's own program that is an executable, or a folder with `build` and `run` scripts.
protocol: 1
name: Scripts
extensions: [.sh]
tools_only: true
paths: [/etc/java-*, /usr/share/nodejs, /usr/share/perl*]
compile: [sh, -c, "set -e; [ ! -f build ] || ./build; [ -f run ] || cp main.sh run"]
run: ["{program}/run"]
crash_errors: [Traceback (most recent call last)]
self_test: |
  #!/bin/sh
  read a b
  echo $((a + b))
