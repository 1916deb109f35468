"""Accepts the answer's tokens in any order."""
import sys
from pathlib import Path

answer = Path(sys.argv[2]).read_bytes().split()
output = sys.stdin.buffer.read().split()
if sorted(answer) == sorted(output):
    sys.exit(42)
Path(sys.argv[3], "teammessage.txt").write_text("these are not the expected tokens, in any order")
sys.exit(43)
