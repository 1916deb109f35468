# shellcheck shell=bash
# Completion for grader. Commands and options are read from its --help, so they cannot fall behind.
_grader() {
  local word=${COMP_WORDS[COMP_CWORD]} grader=$1 path=() choices=
  ((COMP_CWORD < 2)) || path=("${COMP_WORDS[1]}")
  [[ ${path[0]-} != user && ${path[0]-} != course ]] || ((COMP_CWORD < 3)) || path+=("${COMP_WORDS[2]}")
  if [[ $word == -* ]]; then
    choices=$("$grader" "${path[@]}" --help 2>/dev/null | grep -E '^ +-' | grep -oE -- '--[a-z-]+')
  elif ((COMP_CWORD == 1)) || [[ ${path[*]} == user || ${path[*]} == course ]]; then
    choices=$("$grader" "${path[@]}" --help | sed -nE '/^(Subcommands|SUBCOMMANDS):/,$s/^  ([a-z]+) .*/\1/p')
  elif ((COMP_CWORD == 2)) && [[ " submit batch regen verify problems counterexample describe harden starter export " == *" ${path[0]} "* ]]; then
    choices=$("$grader" problems 2>/dev/null | grep -oE '^[A-Za-z0-9._-]+ ')
    compopt -o plusdirs 2>/dev/null
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _grader grader
