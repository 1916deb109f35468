#!/bin/sh
# Arguments: the program's folder, and the compiler's command. Writes the class path, and compiles the runner.
# The libraries come before the program, so that none of its classes can stand in for theirs.
set -e
path=
for name in junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine \
  junit-platform-launcher opentest4j apiguardian-api univocity-parsers assertj-core hamcrest; do
  path=$path/usr/share/java/$name.jar:
done
echo "-cp $path$1" >class-path
shift
# shellcheck disable=SC2048,SC2086  # the command is one text
$* @class-path -d . .harness/*.java
