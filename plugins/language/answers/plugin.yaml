protocol: 1
# For problems whose submissions are the answers themselves. A test's argument is its name.
name: Answer files
extensions: [.answer]
headers: [.out, .ans, .txt]
secondary: true
only_where_named: true
run: [cat, "{program}/{main}"]
self_test: "42"
harnesses:
  answers:
    run:
      - sh
      - -c
      - |
        for name in "$1" "${1#*/}" "${1##*/}" $2; do
          for file in program/$name.answer program/$name.out program/$name.ans program/$name.txt; do [ ! -f "$file" ] || exec cat "$file"; done
        done
        echo "no file is named ${1##*/}.out" >&2
        exit 1
      - sh
