version: 1
title: A pair with a given sum
limits: {time: {reference: 10x, at_least: 1s}, memory: 128MiB}
reference: reference.py
checker: {program: checker.py, convention: kattis}
input: |
  n: 2..1000, target: -2000..2000
  numbers: array n of -1000..1000
