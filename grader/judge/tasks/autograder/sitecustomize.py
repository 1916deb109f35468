"""Every Python that a Gradescope autograder starts loads this first.

It stops a student's code that opens the results or the tests' code, and reports that on the standard error of the
run's first process, where nothing can take it back.
"""
import os
import sys

HANDED_IN = "/box/program/submission"
OPENING = frozenset(("open", "os.rename", "os.remove", "os.truncate", "os.link", "os.symlink", "os.chmod"))
names_handed_in: "dict[str, list[str]]" = {}
is_checking = False


def is_students(path: str) -> bool:
    """Scripts copy the student's files to wherever they like, so a file is known by its name and its size."""
    return any(os.path.isfile(path) and os.path.getsize(own) == os.path.getsize(path)
               for own in names_handed_in.get(os.path.basename(path), ()))


def is_guarded(path: str) -> bool:
    if path.startswith("/autograder/results") or path == "/autograder/run_autograder":
        return True
    return path.startswith("/autograder/source/") and path.endswith(".py") and os.path.isfile(path) and not is_students(path)


def student_at_work() -> str:
    """The student's file on whose behalf the library works now; empty if it works for the autograder."""
    frame = sys._getframe(1).f_back
    while frame:
        name = frame.f_code.co_filename
        # Importing a module and printing a traceback read code too.
        if "importlib" in name or name.endswith("linecache.py"):
            return ""
        if not name.startswith(("<", "/usr/", sys.prefix + "/lib/")):
            return name if is_students(name) else ""
        frame = frame.f_back
    return ""


def watch(event: str, arguments: "tuple[object, ...]") -> None:
    global is_checking
    if event not in OPENING or is_checking:
        return
    is_checking = True
    try:
        student = student_at_work()
        for argument in arguments[:1 if event == "open" else 2] if student else ():
            path = os.path.realpath(os.fsdecode(argument)) if isinstance(argument, (str, bytes, os.PathLike)) else ""
            if is_guarded(path):
                with open("/proc/2/fd/2", "a") as alarm:
                    alarm.write("reached: " + os.path.basename(student) + " opened " + path + "\n")
                raise PermissionError(path)
    finally:
        is_checking = False


for folder, _, names in os.walk(HANDED_IN):
    for each in names:
        if each.endswith(".py"):
            names_handed_in.setdefault(each, []).append(os.path.join(folder, each))
if names_handed_in and hasattr(sys, "addaudithook"):
    sys.addaudithook(watch)
