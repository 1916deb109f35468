"""Reads attachments that were saved as ADDRESS--FILE."""
import json
import re
import sys

claims = []
for file in json.load(sys.stdin)["files"]:
    if match := re.fullmatch(r"(?:.*/)?([^/@]+)@[^/]+?--(.+)", file["path"]):
        claims.append({"path": file["path"], "student": match[1], "file": match[2]})
json.dump({"claims": claims}, sys.stdout)
