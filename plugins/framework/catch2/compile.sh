#!/bin/sh
# Runs g++ with the given arguments. The runner has Catch2's implementation already, which would take far longer to compile
# than the tests, so the lines that ask for it are taken out.
set -e
find . -name '*.c[cpx+]*' ! -path '*/.harness/*' -exec sed -i -E 's/^ *# *define +CATCH_CONFIG_(MAIN|RUNNER).*//' {} +
exec g++ "$@"
