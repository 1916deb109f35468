#!/bin/sh
# Runs the files in order on a copy of the test's database, or on an empty one. A dash stands for the test's input.
set -e
for database in *.db *.sqlite *.sqlite3 :memory:; do [ ! -f "$database" ] || break; done
for file; do
  if [ "$file" = - ]; then cat; else cat "$file"; fi
  printf '\n;\n'
done >.script
exec sqlite3 -batch -bail "$database" <.script
