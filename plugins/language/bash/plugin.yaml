protocol: 1
name: Bash
extensions: [.sh, .bash]
secondary: true
# Projects in any language have scripts.
incidental: true
package: bash
compile: [bash, -n, "{main}"]
run: [bash, "{program}/{main}"]
syntax: {line_comment: "#", quotes: ['"', "'"], keywords: case do done elif else esac fi for if in then until while}
entry: {imports: [source]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 16MiB}
memory_errors: [cannot allocate]
thread_errors: ["fork: "]
self_test: read -r a b; echo $((a + b))
