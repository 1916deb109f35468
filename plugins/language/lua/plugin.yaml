protocol: 1
name: Lua
extensions: [.lua]
secondary: true
package: lua5.4
compile: [luac5.4, -p, "{sources}"]
environment: {LUA_PATH: "program/?.lua;;"}
run: [lua5.4, "{program}/{main}"]
syntax: {line_comment: --, quotes: ['"', "'"], keywords: and do else elseif end false for function if in local nil not or return then true while}
entry: {imports: [require]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 16MiB}
memory_errors: [not enough memory]
crash_errors: [stack traceback]
self_test: print(io.read("n") + io.read("n"))
