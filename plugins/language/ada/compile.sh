#!/bin/sh
# Arguments: the main file, and flags. A unit's file must have the unit's name, which gnatchop gives it.
# The program starts in the last unit of the main file.
set -e
main=$1
shift
mkdir .units
find . -name '*.ad[abs]' ! -path './.units/*' -exec gnatchop -q -r -w {} .units \; >/dev/null 2>&1
gnatchop -r -w "$main" .units >.chopped || { cat .chopped >&2; exit 1; }
cd .units
gnatmake -q -O2 "$@" "$(tail -n 1 ../.chopped | sed 's|.*[/ ]||')" -o ../.main
