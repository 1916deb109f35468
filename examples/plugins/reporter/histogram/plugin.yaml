protocol: 1
program: report.py
