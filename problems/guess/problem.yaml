version: 1
title: Guess the number
limits: {time: {reference: 10x, at_least: 1s}, memory: 128MiB}
reference: reference.c
interactor: {program: interactor.c, convention: kattis}
input: |
  secret: 1..1000
