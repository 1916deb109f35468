version: 1
title: Longest run
reference: reference.py
interface: ["longest_run(xs: list[int]) -> int"]
scoring: per_test
