protocol: 1
name: SQL (SQLite)
extensions: [.sql]
secondary: true
# Projects in any language have schemas.
incidental: true
package: sqlite3
uses: [sqlite3]
files: [check.sh, run.sh]
compile: [sh, .harness/check.sh, "{own}"]
run: [sh, "{program}/.harness/run.sh", "{program}/{provided}", "-", "{program}/{own}", --]
syntax: {line_comment: --, block_comment: [/*, "*/"], quotes: ["'"]}
allowance: {runtime_memory: 16MiB}
memory_errors: [out of memory]
self_test_input: CREATE TABLE numbers (n); INSERT INTO numbers VALUES (20), (22);
self_test: SELECT sum(n) FROM numbers;
jobe:
  id: sqlite3
  file: prog.sql
  run: for database in *.db :memory:; do [ ! -f "$database" ] || break; done; sqlite3 {interpreterargs} "$database" <{file}
