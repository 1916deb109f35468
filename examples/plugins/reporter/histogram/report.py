"""Draws how many students have each score."""
import json
import sys
from collections import Counter
from pathlib import Path

scores = Counter(student["score"] for student in json.load(sys.stdin)["students"] if student["score"] is not None)
lines = [f"{score:>6} {'#' * count}\n" for score, count in sorted(scores.items(), reverse=True)]
Path(sys.argv[1], "histogram.txt").write_text("".join(lines))
