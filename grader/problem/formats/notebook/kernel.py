"""Runs a notebook's cells, one for each line that it reads, and answers each with a line that says what happened.

It holds the student's code, so it is told nothing but the cell to run.
"""
import ast
import builtins
import contextlib
import importlib.util
import io
import json
import linecache
import os
import re
import select
import signal
import sys
import traceback
import types
import warnings
from typing import Any

# These set up a screen or install something, and there is neither a screen nor a network.
IDLE_MAGICS = re.compile(
    r"^(\s*)(?:%(?:matplotlib|config|load_ext|reload_ext|autoreload|gui)\b|[%!](?:pip3?|conda|apt)\b).*", re.M)
TIMING_MAGICS = re.compile(r"\A\s*%%(?:time|timeit|capture)\b.*|^(\s*)%time +", re.M)
CONTROL_SECONDS = 10
MAIN = sys.modules["__main__"] = types.ModuleType("__main__")


class Capture(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < 1 << 20 else len(text)


class Anything(types.ModuleType):
    """Stands in for Otter, whose checks and exports are for the student's own screen."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **named: object) -> "Anything":
        return self


def ipython() -> Any:
    """IPython takes longer to load than most notebooks take to run, so it is loaded only for a cell that needs it."""
    config = importlib.import_module("traitlets.config").Config(HistoryManager={"enabled": False})
    return importlib.import_module("IPython.core.interactiveshell").InteractiveShell.instance(user_module=MAIN, config=config)


def parse(code: str, name: str) -> ast.Module:
    plain = TIMING_MAGICS.sub(lambda magic: magic[1] or "", IDLE_MAGICS.sub(r"\1pass", code))
    linecache.cache[name] = (len(plain), None, plain.splitlines(True), name)
    try:
        return ast.parse(plain, name)
    except SyntaxError:
        if not re.search(r"^\s*(\w+\s*=\s*)?[%!]|\?\s*$|\A\s*\n?[ \t]+\S|^>>> ", plain, re.M):
            raise
    return ast.parse(ipython().transform_cell(code), name)


def execute(request: Any) -> "list[object]":
    """The value of the last statement, in a list that is empty if a notebook would show none."""
    name = request["name"]
    statements = parse(request["code"], name).body
    if request["is_doctest"]:
        for statement in statements:
            exec(compile(ast.Interactive([statement]), name, "single"), vars(MAIN))
        return []
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), name, "exec"), vars(MAIN))
    value = eval(compile(ast.Expression(last.value), name, "eval"), vars(MAIN)) if isinstance(last, ast.Expr) else None
    return [] if value is None or request["code"].rstrip().endswith(";") else [value]


def describe(error: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith("cell ")]
    places = "".join(f"{frame.filename}, line {frame.lineno}: {frame.line}\n" for frame in frames[:1] + frames[1:][-1:])
    return places + "".join(traceback.format_exception_only(type(error), error))


def run(request: Any) -> "dict[str, object]":
    output, errors = Capture(), Capture()
    reply: "dict[str, object]" = {"error": "", "number": None, "missing": ""}
    values.clear()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
            signal.signal(signal.SIGINT, signal.default_int_handler)
            try:
                for value in execute(request):
                    with contextlib.suppress(ValueError):
                        reply["number"] = float(repr(value)) if request["is_test"] else None
            finally:
                signal.signal(signal.SIGINT, signal.SIG_IGN)
    except BaseException as error:
        reply["error"] = describe(error)[:2000]
        if isinstance(error, ModuleNotFoundError) and error.name and not importlib.util.find_spec(error.name.split(".")[0]):
            reply["missing"] = error.name.split(".")[0]
    # A notebook's figures end with their cell.
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
    return {**reply, "output": output.getvalue(), "errors": errors.getvalue()[:2000], "values": values}


def run_apart(request: Any) -> str:
    """In a copy of this process, so that it changes nothing for the cells after it."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        os.write(writer, json.dumps({"error": str(run(request)["error"])[:200]}).encode())
        os._exit(0)
    os.close(writer)
    reply = os.read(reader, 4096).decode() if select.select([reader], [], [], CONTROL_SECONDS)[0] else ""
    os.close(reader)
    with contextlib.suppress(OSError):
        os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    return reply or json.dumps({"error": "it did not end"})


def note_value(value: object) -> None:
    """nbgrader's AUTOTEST compares the type and the text of a value, and a number to two places."""
    shown = round(value, 2) if isinstance(value, float) else sorted(map(str, value)) if isinstance(value, set) else value
    values.append(f"{type(value).__name__} {shown}")


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.path[0] = os.getcwd()
    sys.modules["otter"] = Anything("otter")
    vars(builtins).update(display=lambda *shown, **named: None, get_ipython=ipython, _autotest=note_value)
    warnings.filterwarnings("ignore", ".*non-(GUI|interactive)")
    for line in requests:
        request = json.loads(line)
        print(run_apart(request) if request["is_apart"] else json.dumps(run(request)), file=replies, flush=True)


values: "list[str]" = []
main()
