"""Says when the student's own code calls a forbidden function of the library. See docs/languages.md."""
import os
import sys
from types import FrameType
from typing import Any

FORBIDDEN = os.environ["GRADER_FORBIDDEN"].split(",")
LAST_PARTS = {name.rpartition(".")[2] for name in FORBIDDEN}
OWN_FILES = tuple(f"/{name}" for name in os.environ["GRADER_OWN_FILES"].split("\n"))
LIBRARY = tuple(folder + "/" for folder in sys.path if folder.startswith("/") and not folder.startswith(os.getcwd()))
ERRORS = os.dup(2)


def report(caller: "FrameType | None", path: str) -> None:
    file = caller.f_code.co_filename if caller else ""
    if file.startswith(LIBRARY) or not f"/{file}".endswith(OWN_FILES):
        return
    for name in FORBIDDEN:
        if f".{path}".endswith(f".{name}"):
            os.write(ERRORS, f"Forbidden: {name}\n".encode())
            os._exit(0)


def watch(frame: FrameType, event: str, callee: Any) -> None:
    code = frame.f_code
    if event == "c_call" and callee.__name__ in LAST_PARTS:
        # heapq's functions are those of _heapq, and a method has its type in its name.
        report(frame, f"{(callee.__module__ or '').lstrip('_')}.{callee.__qualname__}")
    elif event == "call" and code.co_name in LAST_PARTS and code.co_filename.startswith(LIBRARY):
        # Methods are left out, since Python calls some by itself, as when print encodes its text.
        if getattr(frame.f_globals.get(code.co_name), "__code__", None) is code:
            report(frame.f_back, f"{frame.f_globals['__name__']}.{code.co_name}")


sys.setprofile(watch)
vars(sys).update(setprofile=lambda function: None)
