protocol: 1
name: Rust
extensions: [.rs]
package: rustc
locate: [--print, sysroot]
paths: ["{prefix}/*-conda-linux-gnu"]
compile: [rustc, --edition=2021, -O, -C, codegen-units=1, -C, strip=symbols, --crate-name, main, --cfg, online_judge,
          "{flags}", "{main}", -o, .main]
run: ["{program}/.main"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"']
  keywords: as break const continue else enum false fn for if impl in let loop match mut pub return static struct true use while
  connectives: ["&&", "||"]
  telltales: [fn main(, println!, "let mut ", "use std::", .unwrap()]
  narrower: {i64: i32, u64: u32, i32: i16, f64: f32}
entry: {marker: fn main(, imports: [mod], includes: [include, include_str, include_bytes], folder_modules: [mod]}
project:
  tests: [tests/*, benches/*, examples/*, build.rs]
  missing_errors: [can't find crate, missing crate, undeclared crate]
memory_errors: [memory allocation of]
thread_errors: [failed to spawn thread]
crashes:
  - {when: [index out of bounds], kind: out_of_bounds, say: "an index is out of bounds"}
  - {when: [divide by zero, divisor of zero], kind: division_by_zero, say: "a division by zero"}
  - {when: [unwrap()], kind: bad_value, say: "this unwraps None or an error"}
self_test: |
  fn main() {
      let mut line = String::new();
      std::io::stdin().read_line(&mut line).unwrap();
      println!("{}", line.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>());
  }
