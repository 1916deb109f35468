"""checker.py INPUT ANSWER FEEDBACK_FOLDER < OUTPUT. Exits with 42 to accept, and with 43 to reject."""
import re
import sys
from pathlib import Path


def reject(reason):
    Path(sys.argv[3], "teammessage.txt").write_text(reason)
    sys.exit(43)


n, target, *numbers = map(int, Path(sys.argv[1]).read_text().split())
# The output may hold any bytes, and none of them may crash the checker.
words = sys.stdin.buffer.read().split()
if words == [b"none"]:
    if Path(sys.argv[2]).read_text().split() != ["none"]:
        reject("there is such a pair")
    sys.exit(42)
if len(words) != 2 or not all(re.fullmatch(rb"\d{1,4}", word) for word in words):
    reject("expected two positions, or none")
first, second = map(int, words)
if first == second or not (1 <= first <= n and 1 <= second <= n):
    reject(f"expected two different positions from 1 to {n}")
total = numbers[first - 1] + numbers[second - 1]
if total != target:
    reject(f"those numbers add up to {total}")
sys.exit(42)
