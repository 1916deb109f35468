version: 1
title: Stack
limits: {time: {reference: 10x, at_least: 1s}}
reference: solution/
starter: starter/
suite: {framework: pytest, files: [test_basics.py, test_edges.py]}
groups:
  - {name: basics, points: 40, tests: ["test_basics.py::*"]}
  - {name: edges, points: 60, tests: ["test_edges.py::*"]}
scoring: per_test
visible: ["test_basics.py::*"]
