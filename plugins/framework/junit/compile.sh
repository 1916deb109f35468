#!/bin/sh
# Arguments: the program's folder, the compiler's command, and the compiler's arguments. The problem's jars and the
# folders of resources, where Maven and Gradle keep them, join the class path.
set -ef
program=$1
javac=$2
shift 2
path=$(cat "$program/libraries")
here=$path
there=$path$program
IFS='
'
# shellcheck disable=SC2044  # split at lines alone
for entry in $(find . -path "./$program" -prune -o \( -name '*.jar' -o -type d -name resources \) -print | sort); do
  here=$here$entry:
  there=$there:$program/$entry
done
unset IFS
$javac -cp "$here." -d . "$@"
cp -r "$program/grader" .
echo "-cp \"$there\"" >class-path
