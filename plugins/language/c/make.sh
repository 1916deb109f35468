#!/bin/sh
# Runs the submission's Makefile, and links the program that it made to .main. Arguments are flags for the compilers.
set -eu
target=$(cat .harness/target)
makefile=$(find . -path ./.harness -prune -o \( -iname makefile -o -name GNUmakefile \) -printf '%d %p\n' | sort -n | sed -n '1s/^[0-9]* //p')
if [ -z "$makefile" ]; then
  echo "error: this problem needs a file named Makefile" >&2
  exit 1
fi
folder=$(dirname "$makefile")

# Flags reach every compiler that the Makefile names, however it does.
if [ $# -gt 0 ]; then
  mkdir .harness/bin
  for compiler in cc gcc c++ g++; do
    real=$(command -v "$compiler" || command -v "$(echo "$compiler" | sed 's/^cc/gcc/; s/^c++/g++/')") || continue
    # shellcheck disable=SC2016  # the wrapper expands it
    printf '#!/bin/sh\nfor word; do shift; [ "$word" = -static ] || set -- "$@" "$word"; done\nexec %s "$@" %s\n' "$real" "$*" \
      >".harness/bin/$compiler"
    chmod +x ".harness/bin/$compiler"
  done
  PATH=$PWD/.harness/bin:$PATH
fi

is_program() { [ -f "$1" ] && readelf --program-headers "$1" 2>/dev/null | grep -qE 'INTERP|EXEC \('; }

make --silent --no-print-directory -C "$folder" -f "$(basename "$makefile")" CC=gcc "$target" >&2
if is_program "$folder/$target"; then
  exec cp "$folder/$target" .main
fi
# A target such as `all` is no file.
find . -type f | while read -r file; do
  if is_program "$file"; then echo "$file"; fi
done >.harness/programs
if [ "$(wc -l <.harness/programs)" -ne 1 ]; then
  echo "error: 'make $target' must leave a program named $target, or else just one program" >&2
  exit 1
fi
cp "$(cat .harness/programs)" .main
