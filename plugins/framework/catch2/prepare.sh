#!/bin/sh
# Compiles the runner with the given arguments, for whichever Catch2 is installed, and lists what it must be linked with.
set -e
if [ -e /usr/include/catch2/catch_all.hpp ]; then
  g++ "$@" -c .harness/runner3.cpp -o runner.o
  echo -lCatch2 >libraries
  # Suites that were written for Catch2 2 include its one header.
  mkdir catch2
  printf '#include <catch2/catch_all.hpp>\nusing Catch::Approx;\n' | tee catch.hpp >catch2/catch.hpp
else
  g++ "$@" -c .harness/runner.cpp
  : >libraries
fi
