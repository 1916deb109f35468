#!/bin/sh
# Arguments: an assembler, its option for making an object file, and the sources.
set -e
assembler=$1 option=$2 count=0
shift 2
for file; do "$assembler" "$option" "$file" -o ".$((count += 1)).o"; done
# A program may start at _start by itself, or at main with the C library.
if nm .*.o | grep -q ' T _start$'; then set -- -nostartfiles; else set --; fi
gcc -static -z noexecstack "$@" .*.o -o .main
