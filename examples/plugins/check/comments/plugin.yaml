protocol: 1
program: check.py
self_test: {file: a.py, right: "# Says hello.\nprint(1)\n", wrong: "print(1)\n", arguments: [1]}
