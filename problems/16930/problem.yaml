version: 1
title: Running
limits: {time: {reference: 35x, at_least: 1s}, memory: 512MiB}
reference: reference.cpp
validator: validator.cpp
generator: generator.cpp

input: |
  n: 2..1000, m: 2..1000, k: 1..1000
  gym: grid n by m of ".#"
  x1: 1..n, y1: 1..m, x2: 1..n, y2: 1..m
groups:
  - {name: sample, points: 0}
  - {name: small, points: 30}
  - {name: medium, points: 30}
  - {name: large, points: 40}

# ROWS COLUMNS K SEED STEP...
generate:
  medium/two-rows: 2 1000 999 1
  medium/two-rows-one-short: 2 1000 998 1 reverse
  medium/two-columns: 1000 2 1000 1 reverse
  medium/two-columns-walking: 1000 2 1 1
  medium/long-strides: 1000 3 333 1
  medium/open: 90 70 7 1
  medium/snake: 99 100 33 1 snake=1
  medium/random: 100 80 4 2 walls=300 spread-ends
  medium/sealed: 60 60 1000 3 walls=100 seal-goal
  medium/rooms-k2: 200 200 2 4 rooms=4
  medium/rooms-k3: 200 200 3 5 rooms=6 transpose
  medium/rooms-k4: 200 200 4 6 rooms=7 reverse
  medium/rooms-k1000: 200 200 1000 7 rooms=5 transpose reverse

  large/open: 1000 1000 1000 1
  large/open-walking: 1000 1000 1 1 reverse
  large/open-sealed: 1000 1000 1000 1 seal-goal
  large/open-hidden-goal: 1000 1000 1000 1 hide-goal
  large/open-from-centre: 1000 1000 499 1 start-in-centre hide-goal
  large/open-half-strides: 1000 1000 600 1 hide-goal
  large/few-walls: 1000 1000 1000 8 walls=1 hide-goal
  large/sparse: 1000 1000 40 9 walls=30 spread-ends
  large/dense: 1000 1000 5 10 walls=380 spread-ends
  large/snake-walking: 999 1000 1 1 snake=1
  large/snake-running: 999 1000 999 1 snake=1 transpose
  large/wide-snake: 1000 1000 1000 1 snake=30 transpose reverse
  large/staircase: 1000 1000 1000 1 staircase
  large/rooms-k2: 1000 1000 2 11 rooms=5 reverse
  large/rooms-k3: 1000 1000 3 12 rooms=7
  large/rooms-k6: 1000 1000 6 13 rooms=12 transpose
  large/rooms-k1000: 1000 1000 1000 14 rooms=9 transpose reverse
