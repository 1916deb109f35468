#!/bin/sh
# Stands in for the program where a Makefile's target is a script. That stays in its folder, beside what it may run.
here=$(dirname "$0")
exec "$here/$(cat "$here/.harness/script")" "$@"
