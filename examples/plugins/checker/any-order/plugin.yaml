protocol: 1
program: check.py
convention: kattis
self_test: {answer: 1 2 3, right: 3 1 2, wrong: 1 2 2}
