# Print the largest sum of a non-empty run of neighbouring numbers. It has only its sample, on purpose:
# `grader harden --write` gives it more tests.
title: The best stretch
reference: reference.cpp
input: |
  n: 1..100000
  numbers: array n of -10^9..10^9
