#!/bin/bash
# Bash reads this before the set-up script $SET_UP_SCRIPT. It stops the script at the first line that fails, and names
# that line. With $GOES_ON, the script goes on instead, and the line is noted in the environment.
unset BASH_ENV
_grader_name_line() {
  echo "${SET_UP_SCRIPT##*/}, line $_grader_line, failed with status $1: $(sed -n "${_grader_line}s/^[[:space:]]*//p" "$SET_UP_SCRIPT")"
}
_grader_on_error() {
  [[ -n $GOES_ON && $- != *e* ]] || exit "$1"
  echo "set-up warning: $(_grader_name_line "$1")" | tee -a /etc/grader-warnings
}
_grader_on_exit() {
  (($1 == 0)) || _grader_name_line "$1"
}
# Inside a trap, the line's number is 1 or the same again.
trap '((LINENO == 1)) || _grader_line=$LINENO' DEBUG
trap '_grader_on_error $?' ERR
trap '_grader_on_exit $?' EXIT
_grader_line=1
