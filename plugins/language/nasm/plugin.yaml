protocol: 1
name: Assembly (NASM, x86-64)
extensions: [.asm, .nasm]
secondary: true
package: nasm
uses: [nasm, gcc]
files: [../gas/assemble.sh]
compile: [sh, .harness/assemble.sh, nasm, -felf64, "{sources}"]
run: ["{program}/.main"]
syntax: {line_comment: ;, quotes: ['"', "'"]}
self_test: |
  global main
  extern scanf, printf
  section .data
  two: db "%d %d", 0
  one: db "%d", 0
  section .text
  main: push rax
    mov edi, two
    mov rsi, rsp
    lea rdx, [rsp + 4]
    xor eax, eax
    call scanf
    mov edi, one
    mov esi, [rsp]
    add esi, [rsp + 4]
    xor eax, eax
    call printf
    pop rax
    xor eax, eax
    ret
