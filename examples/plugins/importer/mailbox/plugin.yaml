protocol: 1
program: claim.py
self_test: {path: kim@example.edu--maze.cpp, student: kim}
