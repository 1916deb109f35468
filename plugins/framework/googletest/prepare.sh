#!/bin/sh
# Compiles the runner with the given flags, and notes whether GoogleMock is there to link.
set -e
g++ "$@" -c .harness/runner.cpp
for each in /usr/lib/*/libgmock.a; do [ ! -f "$each" ] || echo -lgmock; done >libraries
