#!/bin/sh
# Arguments: the compiler's command. Lists the libraries, and compiles the runner.
# They come before the program on the class path, so that none of its classes can stand in for theirs.
set -e
path=
for name in junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine \
  junit-platform-launcher junit-vintage-engine junit4 opentest4j apiguardian-api univocity-parsers assertj-core hamcrest; do
  path=$path/usr/share/java/$name.jar:
done
echo "$path" >libraries
# shellcheck disable=SC2048,SC2086  # the command is one text
$* -cp "$path" -d . .harness/*.java
