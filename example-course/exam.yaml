version: 1
title: Exam
problems: [./problems/longest-run]
opens: 2025-01-01 09:00
closes: 2035-07-01 11:00
# Until then a student sees only the samples' results.
results: after_close
max_attempts: 10
extra_time: {student2: 30min}
rubric: [{name: style, points: 10}]
