protocol: 1
name: Assembly (GNU, x86-64)
extensions: [.s]
secondary: true
# Compilers leave these behind.
incidental: true
package: gcc
uses: [gcc]
files: [assemble.sh]
compile: [sh, .harness/assemble.sh, gcc, -c, "{sources}"]
run: ["{program}/.main"]
syntax: {line_comment: "#", block_comment: [/*, "*/"], quotes: ['"']}
self_test: |
  two: .asciz "%d %d"
  one: .asciz "%d"
  .globl main
  main: push %rax
    mov $two, %edi
    mov %rsp, %rsi
    lea 4(%rsp), %rdx
    xor %eax, %eax
    call scanf
    mov $one, %edi
    mov (%rsp), %esi
    add 4(%rsp), %esi
    xor %eax, %eax
    call printf
    pop %rax
    xor %eax, %eax
    ret
