version: 1
title: Insert position
limits: {time: {reference: 10x, at_least: 1s}}
reference: reference.py
interface:
  - "position(x: int, seq: list[int]) -> int"
scoring: per_test
checks:
  - {plugin: forbid, names: [bisect, lower_bound, bsearch, binarySearch]}
