# yaml-language-server: $schema=SCHEMAS/problem.schema.json
version: 1
title: TITLE
# The time limit follows the speed of the machine that judges.
limits: {time: {reference: 50x, at_least: 1s}, memory: 256MiB}
# `grader regen` makes each test's answer with this program.
reference: reference.cpp
# What a valid input looks like. Tests are checked against it, and counterexamples are made from it.
input: |
  n: 1..100000
  numbers: array n of -10^9..10^9
