protocol: 1
name: SQL (SQLite)
extensions: [.sql]
secondary: true
# Projects in any language have schemas.
incidental: true
package: sqlite3
uses: [sqlite3]
# Without the database only the syntax can be checked. Each statement is stopped as soon as it runs.
compile:
  - sh
  - -c
  - |
    sqlite3 -batch -cmd '.progress 100 --limit 1 --quiet' :memory: <"$0" 2>&1 >/dev/null |
      grep -E 'syntax error|incomplete input|unrecognized token' | sed "s|^[A-Za-z ]*near line \([0-9]*\)|$0:\1: error|" | grep . >&2
    [ $? = 1 ]
  - "{main}"
# On a copy of the test's database, or an empty one: the problem's scripts, then the test's input, then the student's.
run:
  - sh
  - -ec
  - |
    for database in *.db *.sqlite *.sqlite3 :memory:; do [ ! -f "$database" ] || break; done
    { for file; do if [ "$file" = - ]; then cat; else cat "$file"; fi; printf '\n;\n'; done; } >.script
    exec sqlite3 -batch -bail "$database" <.script
  - sh
  - "{program}/{provided}"
  - "-"
  - "{program}/{own}"
syntax: {line_comment: --, block_comment: [/*, "*/"], quotes: ["'"]}
allowance: {runtime_memory: 16MiB}
memory_errors: [out of memory]
self_test_input: CREATE TABLE numbers (n); INSERT INTO numbers VALUES (20), (22);
self_test: SELECT sum(n) FROM numbers;
jobe:
  id: sqlite3
  file: prog.sql
  run: for database in *.db :memory:; do [ ! -f "$database" ] || break; done; sqlite3 {interpreterargs} "$database" <{file}
