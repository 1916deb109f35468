"""Runs the suite in the working folder, or the one case that is named. See docs/plugins.md for the records."""
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TextIO

PROGRAM = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def check_syntax(paths: list[str]) -> None:
    for path in paths:
        with open(path, "rb") as file:
            try:
                compile(file.read(), path, "exec")
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                import traceback
                sys.exit("".join(traceback.format_exception_only(type(error), error)))


class Recorder:
    """A plugin of pytest's."""

    def __init__(self, key: str, channel: "TextIO") -> None:
        self.key = key
        self.channel = channel
        self.unfinished: set[str] = set()

    def record(self, status: str, node: str, message: str = "") -> None:
        fields = [self.key, status, node, node, node.partition("::")[0], message.replace("\x1e", " ").replace("\x1f", " ")]
        self.channel.write("\x1f".join(fields) + "\x1e")
        self.channel.flush()

    def pytest_exception_interact(self, node: "Any", call: "Any") -> None:
        error = call.excinfo.value
        while call.when == "collect" and error.__cause__ is not None:
            error = error.__cause__
        if isinstance(error, MemoryError):
            print("MemoryError", file=sys.stderr, flush=True)
            os._exit(1)
        place = ""
        frame = error.__traceback__
        while frame:
            if frame.tb_frame.f_code.co_filename.startswith(PROGRAM + "/"):
                place = f" ({os.path.relpath(frame.tb_frame.f_code.co_filename, PROGRAM)}, line {frame.tb_lineno})"
            frame = frame.tb_next
        is_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
        message = f"{type(error).__name__}: {error}".replace(PROGRAM + "/", "") + place
        self.unfinished.discard(node.nodeid)
        self.record("fail" if is_assertion else "error", "" if call.when == "collect" else node.nodeid, message)

    def pytest_runtest_logreport(self, report: "Any") -> None:
        if report.skipped:
            self.unfinished.discard(report.nodeid)
            self.record("skip", report.nodeid)
        elif report.failed:
            self.unfinished.discard(report.nodeid)
        elif report.when == "call":
            self.unfinished.add(report.nodeid)
        elif report.when == "teardown" and report.nodeid in self.unfinished:
            self.record("pass", report.nodeid)


def run_suite(selectors: list[str]) -> None:
    recorder = Recorder(sys.stdin.read(), open(os.dup(1), "w", encoding="utf-8", errors="replace"))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # Loaded before any file of the program's could stand in for them.
    import unittest  # noqa: F401
    import pytest

    class ProgramOnPath:
        @staticmethod
        def pytest_load_initial_conftests() -> None:
            sys.path[0:0] = [os.getcwd(), PROGRAM]

    ProgramOnPath.pytest_load_initial_conftests.pytest_impl = {"tryfirst": True}  # type: ignore[attr-defined]
    if not selectors:
        selectors = sorted(os.path.join(folder, name)[2:] for folder, _, names in os.walk(".")
                           for name in names if name.endswith(".py") and not f"{folder}/".startswith("./program/"))
    unused = ["cacheprovider", "doctest", "junitxml", "pastebin", "stepwise", "faulthandler", "nose"]
    pytest.main(["-q", "--capture=no", "--tb=no", "--rootdir=.", *(f"-pno:{name}" for name in unused), "--", *selectors],
                plugins=[recorder, ProgramOnPath()])
    os._exit(0)


if sys.argv[1:2] == ["--check"]:
    check_syntax(sys.argv[2:])
else:
    run_suite(sys.argv[1:])
