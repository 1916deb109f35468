protocol: 1
name: Assembly (GNU, x86-64)
extensions: [.s]
secondary: true
# Compilers leave these behind.
incidental: true
package: gcc
uses: [gcc]
compile:
  - sh
  - -ec
  - |
    for file; do gcc -c "$file" -o ".$((count += 1)).o"; done
    # A program may start at _start by itself, or at main with the C library.
    if nm .*.o | grep -q ' T _start$'; then set -- -nostartfiles; else set --; fi
    gcc -static -z noexecstack "$@" .*.o -o .main
  - sh
  - "{sources}"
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
