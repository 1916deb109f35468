version: 1
title: Word count
limits: {time: {reference: 10x, at_least: 1s}}
reference: solution/
build:
  provide: [words.h, main.c]
  require: [words.c]
  flags: {c: [-std=c99, -pedantic, -Werror]}
checks:
  - {plugin: memory, points: 20}
