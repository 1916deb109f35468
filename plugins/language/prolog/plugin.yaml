protocol: 1
name: Prolog
extensions: [.pl, .prolog]
secondary: true
package: swi-prolog-nox
# Loading a file runs its directives, so it is only read here.
compile: [swipl, -q, --on-error=status, -g, 'current_prolog_flag(argv, Files), forall(member(File, Files), xref_source(File, [silent(false)]))',
          -t, halt, --, "{sources}"]
# The program is its initialization goals, or else main. They run after loading, where their failure would be only a warning.
run:
  - swipl
  - -q
  - --stack-limit={heap_mib}m
  - --no-signals
  - -g
  - >-
    prompt(_, ''), dynamic('$start'/1), multifile('$start'/1),
    forall(member(Directive-Goal, [initialization(G)-G, initialization(G, main)-G, main-main]),
           assertz((term_expansion((:- Directive), '$start'(Goal)) :- prolog_load_context(module, user)))),
    current_prolog_flag(argv, [File | _]), load_files(File, []),
    ('$start'(_) -> forall('$start'(Start), Start) ; main)
  - -t
  - halt
  - --
  - "{program}/{main}"
syntax:
  line_comment: "%"
  block_comment: [/*, "*/"]
  quotes: ['"']
  telltales: [":-", ").\n", nl., " is "]
entry: {imports: [use_module, consult, ensure_loaded]}
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 32MiB, runtime_memory: 32MiB}
memory_errors: [Stack limit, Not enough resources, "No memory"]
self_test: |
  main :- read_line_to_string(user_input, Line), split_string(Line, " ", "", Words),
      maplist(number_string, [A, B], Words), Sum is A + B, writeln(Sum).
