protocol: 1
name: OCaml
extensions: [.ml]
headers: [.mli]
secondary: true
package: ocaml-nox
uses: [ocamlopt]
# OCaml 5 has a limit of its own on the stack, in words.
environment: {OCAMLRUNPARAM: l=1G}
# Modules are linked in the order of their dependencies.
compile: [sh, -ec, 'ocamlopt -w -24 -I +str str.cmxa $(ocamldep -sort $(find . -name "*.ml" -o -name "*.mli") 2>/dev/null || echo "$0") "$@" -o .main', "{main}", "{flags}"]
run: ["{program}/.main"]
syntax:
  block_comment: [(*, "*)"]
  quotes: ['"']
  keywords: and do done else for fun function if in let match of rec then type while with
entry: {imports: [open]}
allowance: {memory_factor: 2}
memory_errors: [Out_of_memory, out of memory]
crash_errors: ["Fatal error: exception"]
self_test: let () = Scanf.scanf " %d %d" (fun a b -> print_int (a + b))
