#!/bin/sh
# Arguments: the files to run in order on a copy of the test's database, or on an empty one, then "--", and perhaps the
# name of one query. A dash stands for the test's input, and the student's files follow it.
set -e
for database in *.db *.sqlite *.sqlite3 :memory:; do [ ! -f "$database" ] || break; done
for query; do :; done
is_students=
for file; do
  [ "$file" != -- ] || break
  if [ "$file" = - ]; then
    cat
    is_students=yes
  elif [ "$query" = -- ] || [ -z "$is_students" ] || [ "$(basename "$file" .sql)" = "${query%.sql}" ]; then
    cat "$file"
  else
    # A query begins at a comment that starts with its name, such as "-- q2: the best sellers", and ends at the next.
    awk -v query="$query" '
      match($0, /^[ \t]*--+[ \t]*[A-Za-z_]*[0-9]+[a-z]?/) {
        name = substr($0, 1, RLENGTH)
        sub(/^[ \t]*-+[ \t]*/, "", name)
        if (!(name ~ /^[0-9]/ && query !~ /^[0-9]/)) is_wanted = tolower(name) == tolower(query)
      }
      is_wanted' "$file"
  fi
  printf '\n;\n'
done >.script
exec sqlite3 -batch -bail "$database" <.script
