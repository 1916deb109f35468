# For each language, programs that must get a certain verdict on 20 + 22. `deep` recurses a long way and is right.
c: &c
  CE: "int main(void) { return }"
  RE: "int main(void) { *(volatile int*)0 = 1; }"
  TLE: "int main(void) { for (volatile int i = 1; i;); }"
  MLE: "#include <stdlib.h>\nint main(void) { for (;;) *(volatile char*)malloc(4000) = 1; }"
  deep: "#include <stdio.h>\nint f(int n) { volatile int m = n; return n ? f(n - 1) + m - n : 42; }\nint main(void) { printf(\"%d\", f(1000000)); }"
c17: *c
c23: *c
cpp14: *c
cpp17: *c
cpp20: *c
cpp23: *c
python: &python
  CE: (
  RE: "[][0]"
  TLE: "while True: pass"
  MLE: "a = []\nwhile True: a.append(b'x' * 2 ** 20 + b'%d' % len(a))"
  deep: "import sys\nsys.setrecursionlimit(10 ** 6)\ndef f(n): return f(n - 1) + 0 if n else 42\nprint(f(100000))"
pypy: *python
java:
  CE: class {
  RE: "class A { public static void main(String[] a) { a[1] = null; } }"
  TLE: "class A { public static void main(String[] a) { for (;;); } }"
  MLE: "class A { public static void main(String[] a) { long[][] b = new long[9999][999999]; } }"
  deep: "class A { static int f(int n) { return n > 0 ? f(n - 1) + 0 : 42; } public static void main(String[] a) { System.out.print(f(100000)); } }"
rust:
  CE: fn main(
  RE: "fn main() { panic!() }"
  TLE: "fn main() { loop {} }"
  MLE: "fn main() { let mut a = vec![]; loop { a.push(vec![1u8; 1 << 20]); if a.len() > 99999 { println!(\"{:?}\", a) } } }"
  deep: "fn f(n: i32) -> i32 { if n == 0 { 42 } else { let r = f(n - 1); unsafe { std::ptr::read_volatile(&r) } } } fn main() { print!(\"{}\", f(1000000)) }"
go:
  CE: package main; func main(
  RE: "package main; func main() { panic(1) }"
  TLE: "package main; func main() { for {} }"
  MLE: "package main; func main() { var a []int; for { a = append(a, 1) } }"
  deep: "package main; import \"fmt\"; func f(n int) int { if n == 0 { return 42 }; return f(n-1) }; func main() { fmt.Print(f(1000000)) }"
javascript: &javascript
  CE: (
  RE: throw new Error()
  TLE: "for (;;);"
  MLE: "const a = []; for (;;) a.push(new Uint8Array(1e6).fill(1));"
  deep: "const f = (n) => (n ? f(n - 1) + 0 : 42); console.log(f(100000));"
typescript: *javascript
csharp:
  CE: class {
  RE: "class A { static void Main(string[] a) { a[1] = null; } }"
  TLE: "class A { static void Main() { for (;;) {} } }"
  MLE: "class A { static void Main() { var a = new System.Collections.Generic.List<string>(); for (;;) a.Add(new string('x', 999999)); } }"
  deep: "class A { static int F(int n) { return n > 0 ? F(n - 1) * 1 : 42; } static void Main() { System.Console.Write(F(1000000)); } }"
kotlin:
  CE: fun main(
  RE: "fun main() { error(1) }"
  TLE: "fun main() { while (true) {} }"
  MLE: "fun main() { Array(9999) { LongArray(999999) } }"
  deep: "fun f(n: Int): Int = if (n > 0) f(n - 1) + 0 else 42\nfun main() = print(f(100000))"
scala:
  CE: object {
  RE: "object A { def main(a: Array[String]): Unit = a(1) }"
  TLE: "object A { def main(a: Array[String]): Unit = while (true) {} }"
  MLE: "object A { def main(a: Array[String]): Unit = Array.ofDim[Long](9999, 999999) }"
  deep: "package p\nobject A { def f(n: Int): Int = if (n > 0) f(n - 1) + 0 else 42; def main(a: Array[String]): Unit = print(f(100000)) }"
haskell:
  CE: main = (
  RE: "main = print (head [] :: Int)"
  TLE: "main = print (length [n | n <- [1 ..] :: [Int], n < 0])"
  MLE: "main = getLine >>= \\s -> let a = [toInteger (length s) ..] in print (last (reverse (take 900000000 a)))"
  deep: "f :: Int -> Integer\nf n = if n == 0 then 42 else f (n - 1) + 0\nmain = print (f 1000000)"
ocaml:
  CE: let (
  RE: let () = failwith "no"
  TLE: let () = while true do () done
  MLE: "let () = let a = ref [] in while true do a := String.make 999999 'x' :: !a done"
  deep: let rec f n = if n = 0 then 42 else max 0 (f (n - 1)) let () = print_int (f 1000000)
racket:
  CE: "#lang racket/base\n("
  RE: "#lang racket/base\n(car 1)"
  TLE: "#lang racket/base\n(let loop () (loop))"
  MLE: "#lang racket/base\n(length (for/list ([i (in-naturals)]) (make-bytes 999999 1)))"
  deep: "#lang racket/base\n(define (f n) (if (= n 0) 42 (+ 0 (f (- n 1)))))\n(f 1000000)"
prolog:
  CE: "main :- foo(."
  RE: "main :- X is foo + 1, write(X)."
  TLE: "main :- repeat, fail."
  MLE: "main :- numlist(1, 900000000, L), write(L)."
  deep: ":- initialization(main).\nf(0, 42) :- !.\nf(N, R) :- M is N - 1, f(M, S), R is S + 0.\nmain :- f(100000, R), write(R)."
ruby:
  CE: def (
  RE: raise "no"
  TLE: loop {}
  MLE: "a = []; loop { a << 'x' * 999999 }"
  deep: "def f(n) n > 0 ? f(n - 1) + 0 : 42 end\nputs f(100000)"
php:
  CE: <?php (
  RE: <?php nothing();
  TLE: <?php for (;;);
  MLE: <?php for (;;) $a[] = str_repeat("x", 999999);
  deep: "<?php function f($n) { return $n ? f($n - 1) + 0 : 42; } echo f(100000);"
lua:
  CE: (
  RE: error("no")
  TLE: while true do end
  MLE: "local a = {} while true do a[#a + 1] = string.rep('x', 999999) .. #a end"
  deep: local function f(n) if n == 0 then return 42 end return f(n - 1) + 0 end print(f(100000))
perl:
  CE: my (
  RE: die
  TLE: 1 while 1
  MLE: push @a, "x" x (999999 + @a) while 1
  deep: "sub f { $_[0] ? f($_[0] - 1) + 0 : 42 } print f(100000)"
r:
  CE: (
  RE: stop("no")
  TLE: repeat {}
  MLE: "a <- list(); repeat a[[length(a) + 1]] <- numeric(999999)"
  deep: "f <- function(n) if (n > 0) f(n - 1) + 0 else 42\ncat(f(10000))"
octave:
  CE: x = (;
  RE: error("no");
  TLE: while true, end
  MLE: "a = {}; while true, a{end + 1} = ones(1000); end"
  deep: "1;\nfunction r = f(n)\n  if n > 0, r = f(n - 1); else, r = 42; end\nend\nprintf('%d', f(1000));"
pascal:
  CE: begin (
  RE: "var p: ^longint; begin p := nil; p^ := 1 end."
  TLE: begin while true do end.
  MLE: "var p: pointer; begin while true do begin getmem(p, 999999); fillchar(p^, 999999, 1) end end."
  deep: "function f(n: longint): longint; begin if n = 0 then f := 42 else f := abs(f(n - 1)) end; begin write(f(1000000)) end."
fortran:
  CE: program (
  RE: "integer :: a(3)\nread *, a\nend"
  TLE: "do\nend do\nend"
  MLE: "integer, pointer, volatile :: a(:)\ndo\nallocate(a(999999))\na = 1\nend do\nend"
  deep: "print *, f(1000000)\ncontains\nrecursive integer function f(n) result(r)\ninteger, volatile :: m\nm = n\nr = 42\nif (n > 0) r = f(n - 1) + m - n\nend function\nend"
ada:
  CE: procedure A is begin B; end A;
  RE: procedure A is begin raise Program_Error; end A;
  TLE: procedure A is begin loop null; end loop; end A;
  MLE: "procedure A is P : access String with Volatile; begin loop P := new String'(1 .. 999999 => 'x'); end loop; end A;"
  deep: |
    with Ada.Integer_Text_IO;
    procedure A is
      function F (N : Integer) return Integer is M : Integer := N with Volatile; begin return (if N = 0 then 42 else F (N - 1) + M - N); end F;
    begin Ada.Integer_Text_IO.Put (F (1000000)); end A;
d:
  CE: void main(
  RE: "void main() { throw new Exception(\"no\"); }"
  TLE: "void main() { for (;;) {} }"
  MLE: "void main() { char[][] a; for (;;) a ~= new char[999999]; }"
  deep: "import core.stdc.stdio; __gshared int s; int f(int n) { if (!n) return 42; int r = f(n - 1); s += r; return r; } void main() { printf(\"%d\", f(1000000)); }"
bash:
  CE: if
  RE: exit 1
  TLE: "while :; do :; done"
  MLE: "a=xxxxxxxx; while :; do a=$a$a$a$a; done"
  deep: "f() { if (($1)); then f $(($1 - 1)); else echo 42; fi; }; f 2000"
nasm:
  CE: mov mov
  RE: "global _start\n_start: ud2"
  TLE: "global _start\n_start: jmp _start"
  MLE: "global _start\nsection .bss\na: resb 1500000000\nsection .text\n_start: mov edi, a\nmov ecx, 1500000000\nmov al, 1\nrep stosb"
  deep: "global main\nextern puts\nt: db '42', 0\nf: dec ecx\njz .e\ncall f\n.e: ret\nmain: push rax\nmov ecx, 5000000\ncall f\nmov edi, t\ncall puts\npop rax\nxor eax, eax\nret"
gas:
  CE: mov mov mov
  RE: ".globl _start\n_start: ud2"
  TLE: ".globl _start\n_start: jmp _start"
  MLE: ".lcomm a, 1500000000\n.globl _start\n_start: mov $a, %edi\nmov $1500000000, %ecx\nmov $1, %al\nrep stosb"
  deep: "t: .asciz \"42\"\nf: dec %ecx\njz 1f\ncall f\n1: ret\n.globl main\nmain: push %rax\nmov $5000000, %ecx\ncall f\nmov $t, %edi\ncall puts\npop %rax\nxor %eax, %eax\nret"
sql:
  CE: SELEC 1;
  RE: SELECT * FROM absent;
  TLE: WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT count(*) FROM r;
  MLE: SELECT length(printf('%.*c', 900000000, 'x') || '');
  deep: WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 100000) SELECT max(n) - 99958 FROM r;
