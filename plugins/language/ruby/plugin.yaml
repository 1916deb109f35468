protocol: 1
name: Ruby
extensions: [.rb]
secondary: true
package: ruby
paths: [/usr/share/rubygems-integration]
compile: [sh, -ec, 'for file; do ruby --disable-gems -c "$file" >/dev/null; done', sh, "{sources}"]
# The stack is only reserved.
environment: {RUBY_THREAD_VM_STACK_SIZE: 268435456}
run: [ruby, "{program}/{main}"]
syntax: {line_comment: "#", quotes: ['"', "'"], keywords: class def do else elsif end false if in nil return true unless until while}
entry: {imports: [require_relative, require]}
project: {tests: [test*, spec/*, "*_test.rb", "*_spec.rb"], missing_errors: [LoadError]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 32MiB}
memory_errors: [NoMemoryError, failed to allocate memory]
crash_errors: ["Error)\n"]
self_test: puts gets.split.sum(&:to_i)
