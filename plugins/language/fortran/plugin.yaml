protocol: 1
name: Fortran
extensions: [.f90, .f95, .f03, .f08, .f, .for]
secondary: true
package: gfortran
uses: [gfortran]
# A first, quiet round makes the modules, whatever the order of the files.
compile: [sh, -c, 'for file; do [ $# = 1 ] || gfortran -fsyntax-only "$@" 2>/dev/null && break; done; exec gfortran -O2 "$@" -o .main', sh, "{flags}", "{sources}"]
run: ["{program}/.main"]
syntax: {line_comment: "!", quotes: ['"', "'"], keywords: call do else end function if integer program real subroutine then}
entry: {imports: [use]}
memory_errors: [Cannot allocate memory, Error allocating]
too_large_to_link: [relocation truncated to fit]
self_test: |
  program sum
    integer :: a, b
    read *, a, b
    print *, a + b
  end program
