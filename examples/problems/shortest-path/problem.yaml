# Print the length of the shortest path from town 1 to town n along two-way roads, or -1.
title: Shortest path
reference: reference.cpp
input: |
  n: 2..100000, m: 0..200000
  repeat m:
    u: 1..n, v: 1..n, length: 1..10^9
