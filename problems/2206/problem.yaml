version: 1
title: Breaking one wall
limits: {time: {reference: 50x, at_least: 2s}, memory: 192MiB}
reference: reference.cpp
validator: validator.cpp
generator: generator.cpp

input: |
  n: 1..1000, m: 1..1000
  map: grid n by m of "01"
groups:
  - {name: sample, points: 0}
  - {name: small, points: 30}
  - {name: medium, points: 30}
  - {name: large, points: 40}

# ROWS COLUMNS SEED STEP...
generate:
  medium/row: 1 1000 1
  medium/column-one-wall: 1000 1 1 wall-row=998
  medium/row-two-walls: 1000 1 1 wall-row=1 wall-row=998 transpose
  medium/two-rows: 2 1000 1 fence-goal=1
  medium/narrow-maze: 1000 7 2 maze=1
  medium/wide-maze: 7 1000 3 maze=2 fence-goal=1
  medium/maze: 41 61 4 maze=1
  medium/maze-with-loops: 60 45 5 maze=1 holes=60
  medium/maze-break-first: 35 35 6 maze=1 holes=30 fence-start=1
  medium/maze-break-last: 51 39 7 maze=1 holes=30 fence-goal=1
  medium/maze-two-fences: 31 31 8 maze=1 holes=100 fence-start=1 fence-goal=1
  medium/thick-maze: 64 49 9 maze=2
  medium/thick-maze-with-dents: 70 70 10 maze=2 holes=80
  medium/random: 60 80 17 walls=340 fence-start=0 fence-goal=0

  large/open: 1000 1000 1
  large/solid: 1000 1000 1 walls=1000
  large/break-in-the-middle: 1000 1000 1 wall-row=300
  large/sparse-break-last: 650 1000 11 walls=200 fence-start=0 fence-goal=1
  large/sparse-unreachable: 1000 650 12 walls=250 fence-start=0 fence-goal=2
  large/dense: 700 1000 13 walls=385 fence-start=0 fence-goal=0
  large/snake: 1000 1000 1 snake=1
  large/thick-snake: 1000 1000 1 snake=2 transpose
  large/staircase: 800 1000 1 staircase
  large/staircase-break-first: 300 300 1 staircase fence-start=1
  large/wide-front: 1000 1000 1 tree
  large/wide-front-turned: 1000 1000 1 tree transpose
  large/maze: 999 1000 14 maze=1
  large/maze-break-last: 1000 601 15 maze=1 holes=10 fence-goal=1
  large/thick-maze: 1000 1000 16 maze=2 holes=20
