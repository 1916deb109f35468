#!/bin/sh
# Runs a command of Python's without its -S, so that it loads sitecustomize.py.
for word; do
  shift
  [ "$word" = -S ] || set -- "$@" "$word"
done
exec "$@"
