#!/bin/sh
# Compiles the sources against the library that prepare.sh made.
set -e
read -r tools <program/tools
"$tools/compile" -p main -complete -importcfg program/library -o .main.a "$@"
"$tools/link" -s -importcfg program/library -o .main .main.a
rm .main.a
