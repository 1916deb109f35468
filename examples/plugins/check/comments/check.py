"""Passes a submission that has at least as many comment lines as its argument says."""
import sys
from pathlib import Path

folder, language, least = sys.argv[1:]
mark = b"#" if language in ("python", "pypy") else b"//"
lines = [line for path in Path(folder).rglob("*") if path.is_file() for line in path.read_bytes().splitlines()]
count = sum(line.strip().startswith(mark) for line in lines)
print(f"it has {count} comment lines, and needs {least}")
sys.exit(42 if count >= int(least) else 43)
