# shellcheck shell=bash
# What the benchmarks share. Sourcing it moves into a fresh folder, which is removed at the end.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
[ ! -d "$root/scripts" ] || "$root/scripts/install-packages" bench # the QEMU guest has no scripts
work=$(mktemp -d)
started=()
trap '[ ${#started[@]} -eq 0 ] || kill "${started[@]}" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"
export GRADER_STATE_DIR=$work/state
PATH=${GRADER_BIN:-$root/build/bin}:$PATH

# Prints the microseconds that a command takes. Its output goes to the file `log`. If it fails, the benchmark ends.
timed() {
  local start=${EPOCHREALTIME/[.,]/}
  "$@" >log || { echo "failed: $*" >&2 && kill $$; }
  echo $((${EPOCHREALTIME/[.,]/} - start))
}

median() { sort -n | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'; }

# Usage: echo_problem FOLDER TESTS. The answer to each test is its input.
echo_problem() {
  local test
  mkdir -p "$1/testdata"
  echo 'scoring: per_test' >"$1/problem.yaml"
  for ((test = 1; test <= $2; ++test)); do
    echo "$test" >"$1/testdata/$test.in"
    echo "$test" >"$1/testdata/$test.ans"
  done
}
cat >echo.c <<'END'
int scanf(const char*, ...), printf(const char*, ...);
int main(void) { int a; scanf("%d", &a); printf("%d\n", a); }
END

# Usage: known_cost_test PATH INPUT, for the program in $known_cost.
export known_cost=$root/bench/known_cost.c
known_cost_test() {
  mkdir -p "$(dirname "$1")"
  echo "$2 $1" >"$1.in"
  echo 'done' >"$1.ans"
}

# Prints the accounting modes that work here, and writes MODE.yaml for each.
accounting_modes() {
  local mode
  echo_problem probe 1
  for mode in cgroup2 cgroup1 watchdog; do
    echo "{sandbox: {accounting: $mode}, compile: {time: 5min}}" >"$mode.yaml"
    if grader problems probe --config "$mode.yaml" >/dev/null 2>&1; then echo "$mode"; fi
  done
}
