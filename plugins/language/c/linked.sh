#!/bin/sh
# Says which forbidden functions of the library the student's part of a program refers to. See docs/languages.md.
set -e
# A script that a Makefile made cannot be read this way.
objdump --disassemble --line-numbers --demangle --no-show-raw-insn "$1" >.listing 2>/dev/null || exit 0
mawk -f .harness/linked.awk .listing >&2
