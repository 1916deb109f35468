#!/bin/sh
# Names the files that gofmt would change, and fails if there is one.
! gofmt -l "$@" | sed 's/$/: gofmt would change this file/' | grep .
