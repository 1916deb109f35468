#!/bin/sh
# Arguments: the main file, and a command that compiles into .classes.
# The program starts in the class that was compiled from the main file and has a main method.
set -e
start=${1##*/}
shift
mkdir .classes
"$@"
cd .classes
grep -rlF '([Ljava/lang/String;)V' . | grep -vF '$' | sort | while read -r class; do
  if grep -qF "$start" "$class" && grep -q main "$class"; then
    echo "${class%.class}" | cut -c3- | tr / .
    break
  fi
done >../.entry
[ -s ../.entry ] || { echo "error: nothing to start; $start has no main" >&2; exit 1; }
