protocol: 1
name: Assembly (NASM, x86-64)
extensions: [.asm, .nasm]
secondary: true
package: nasm
uses: [nasm, gcc]
compile:
  - sh
  - -ec
  - |
    for file; do nasm -f elf64 "$file" -o ".$((count += 1)).o"; done
    # A program may start at _start by itself, or at main with the C library.
    if nm .*.o | grep -q ' T _start$'; then set -- -nostartfiles; else set --; fi
    gcc -static -z noexecstack "$@" .*.o -o .main
  - sh
  - "{sources}"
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
