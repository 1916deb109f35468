#!/bin/sh
# Checks the syntax of the file, which is all that can be checked without the database. Each statement is stopped as soon as it runs.
# Among several queries, a mistake in one must not cost the others.
[ $# = 1 ] && [ "$(grep -cE '^[[:blank:]]*--+[[:blank:]]*[A-Za-z_]*[0-9]' "$1")" -lt 2 ] || exit 0
! sqlite3 -batch -cmd '.progress 100 --limit 1 --quiet' :memory: <"$1" 2>&1 >/dev/null |
  grep -E 'syntax error|incomplete input|unrecognized token' | sed "s|^[A-Za-z ]*near line \([0-9]*\)|$1:\1: error|" | grep . >&2
