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

# Git and archives drop empty folders, such as obj/, so those that the tools miss are made.
until make --silent --no-print-directory -C "$folder" -f "$(basename "$makefile")" CC=gcc "$target" >.harness/log 2>&1; do
  lacking=$(sed -nE "s/.*(can't create|cannot create regular file|open output file|opening dependency file|ar:) '?([^:']*)\/[^/]*: No such file.*/\2/p" .harness/log | head -n 1)
  if [ -z "$lacking" ] || [ -e "$folder/$lacking" ]; then
    cat .harness/log >&2
    exit 1
  fi
  mkdir -p "$folder/$lacking"
done
cat .harness/log >&2
if is_program "$folder/$target"; then
  exec cp "$folder/$target" .main
fi
if [ -f "$folder/$target" ] && [ "$(head -c 2 "$folder/$target")" = '#!' ]; then
  echo "$folder/$target" >.harness/script
  exec install -m 755 .harness/run_script.sh .main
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
