protocol: 1
name: Haskell
extensions: [.hs]
secondary: true
package: ghc
paths: [/var/lib/ghc]
compile: [ghc, -v0, -O, -rtsopts=ignoreAll, -outputdir, .objects, "-i{folders}", "{flags}", "{main}", -o, .main]
run: ["{program}/.main"]
syntax:
  line_comment: --
  block_comment: ["{-", "-}"]
  quotes: ['"']
  keywords: case data do else if import in let module of then type where
entry: {marker: main =, imports: [import]}
project: {tests: [test/*, Setup.hs, "*Spec.hs"], missing_errors: [Could not find module]}
allowance: {extra_time: 1s, memory_factor: 2, runtime_memory: 16MiB}
memory_errors: [out of memory, heap overflow, Heap exhausted]
self_test: main = interact $ show . sum . map read . words
