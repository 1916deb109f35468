# An example class. Its students are invented, and its programs were written for this example.
version: 1
title: Week 5, breadth-first search (example)
problems:
  - {problem: 2206, weight: 60, aliases: [wall]}
  - {problem: 16930, weight: 40, aliases: [running]}
timezone: Asia/Seoul
deadline: 2026-04-05 23:59
late: {penalty: 20%}
roster: roster.csv
