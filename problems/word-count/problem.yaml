version: 1
title: Word count
reference: solution/
build:
  provide: [words.h, main.c]
  require: [words.c]
  flags: {c: [-std=c99, -pedantic, -Werror]}
checks:
  - {plugin: memory, points: 20}
