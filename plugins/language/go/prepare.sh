#!/bin/sh
# Compiles the standard library once. From 1.20 on, Go comes without it, and `go build` would take half a minute every time.
set -e
export GOCACHE="$HOME/cache"
go env GOTOOLDIR >tools
go list std |
  grep -Ev 'internal|^(archive|compress|crypto|database|debug|expvar|go|html|image|mime|net|plugin|testing|vendor)|^log/|^runtime/(cgo|race)' |
  xargs go list -export -deps -f '{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}' >found
sed "s|=$HOME/|=program/|" found >library
