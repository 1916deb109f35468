version: 1
title: Homework 1
problems: [./problems/total]
deadline: 2035-06-01 23:59
late: {penalty: 10%, per: 1d}
closes: 2035-06-08 23:59
attempt: best
release_tests: after_close
