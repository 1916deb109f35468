"""Runs a student's notebooks with the teacher's tests in them, and scores as nbgrader or Otter does."""
import ast
import contextlib
import json
import os
import re
import select
import shutil
import signal
import subprocess
import sys
import time
from typing import Any, Optional

from control_cells import control_of
from restore_cells import Step, code_cells, with_cells_restored, with_checks_placed
from runner_support import FILES, copy_files, end_process, give_up, read_plan, shortened

KERNEL = os.path.join(os.path.dirname(os.path.abspath(__file__)), "kernel.py")
FOLDER = os.path.abspath("notebook")
AUTOTEST = re.compile(r"^([ \t]*)###\s*(?:HASHED )?AUTOTEST (.*)", re.M)
SECONDS_TO_STOP = 3


class Kernel:
    """A cell that cannot be stopped, or that ends its process, costs only itself: the others are run again."""

    def __init__(self) -> None:
        shutil.rmtree(FOLDER, ignore_errors=True)
        copy_files(FOLDER)
        self.history: "list[tuple[Any, float]]" = []
        self.start()

    def start(self) -> None:
        variables = {**os.environ, "MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
        self.process = subprocess.Popen([sys.executable, KERNEL], cwd=FOLDER, env=variables, bufsize=0,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def reply_within(self, seconds: float) -> Any:
        """None if there is none."""
        assert self.process.stdout
        line, end = b"", time.monotonic() + seconds
        while not line.endswith(b"\n") and len(line) < 1 << 24:
            is_ready = select.select([self.process.stdout], [], [], max(end - time.monotonic(), 0))[0]
            piece = self.process.stdout.read(1 << 16) if is_ready else b""
            if not piece:
                return None
            line += piece
        with contextlib.suppress(ValueError, TypeError):
            return {"error": "", "number": None, "missing": "", "output": "", "errors": "", "values": [], **json.loads(line)}

    def ask(self, request: Any, seconds: float) -> Any:
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
        start = time.monotonic()
        reply = self.reply_within(seconds)
        is_late = reply is None and time.monotonic() - start >= seconds
        if is_late:
            with contextlib.suppress(OSError):
                self.process.send_signal(signal.SIGINT)
            reply = self.reply_within(SECONDS_TO_STOP)
        if reply is None:
            end_process(self.process)
            history, self.history = self.history, []
            self.start()
            for earlier in history:
                self.ask(*earlier)
        elif not request["is_apart"]:
            self.history.append((request, SECONDS_TO_STOP if is_late else seconds))
        if is_late or reply is None:
            cause = "ran out of time" if is_late else "ended Python"
            return {"error": f"{request['name']} {cause}", "missing": "", "is_late": is_late, "output": "", "values": []}
        return reply

    def run(self, code: str, name: str, seconds: float, **kinds: bool) -> Any:
        return self.ask({"code": code, "name": name, "is_test": False, "is_doctest": False, "is_apart": False, **kinds}, seconds)


def test_code(cell: Any, text: str) -> str:
    if cell["style"] == "function":
        function = ast.parse(text).body[0]
        assert isinstance(function, ast.FunctionDef)
        arguments = ["globals()" if each.arg == "env" else f"globals().get({each.arg!r})" for each in function.args.args]
        return f"{ast.unparse(function)}\n{function.name}({', '.join(arguments)})"
    return AUTOTEST.sub(lambda line: line[1] + "; ".join(f"_autotest({each})" for each in line[2].split(";") if each.strip()),
                        text)


def lines_of(output: str) -> "list[str]":
    return [line.rstrip() for line in output.rstrip().splitlines()]


class Grading:
    """Of one notebook."""

    def __init__(self, plan: Any) -> None:
        self.plan = plan
        self.cells = plan["cells"]
        self.expected: "dict[int, Any]" = {}
        self.endless: "set[str]" = set()
        self.faults: "list[str]" = []

    def replies_to(self, steps: "list[Step]", text: str, has_controls: bool) -> "dict[int, Any]":
        """By the places of the tests. `text` is "public" or "whole"."""
        kernel, replies = Kernel(), {}
        self.faults = []
        for step in steps:
            cell = self.cells[step.place] if step.is_restored else None
            if cell and not cell[text].strip() and cell["hidden"]:
                continue
            if self.plan["seeding"]:
                kernel.run(self.plan["seeding"], "seeding", self.plan["seconds"])
            is_test = cell is not None and cell["role"] == "test"
            code = test_code(cell, cell[text]) if cell else step.code
            name = f"cell {cell['id'] if cell else step.number}"
            reply = kernel.run(code, name, SECONDS_TO_STOP if code in self.endless else self.plan["seconds"],
                               is_test=is_test, is_doctest=bool(cell and cell["style"] == "doctest"))
            if reply.get("is_late"):
                self.endless.add(code)
            self.require_installed(reply["missing"])
            if cell and is_test and step.place is not None:
                replies[step.place] = reply
                if has_controls and not reply["error"] and cell["style"] != "doctest":
                    control = control_of(code, cell["style"] == "function")
                    reply["is_forged"] = not kernel.run(control, name, 30, is_test=True, is_apart=True)["error"]
            elif reply["error"] and "NotImplementedError" not in reply["error"]:
                self.faults.append(reply["error"].strip())
        end_process(kernel.process)
        return replies

    def require_installed(self, module: str) -> None:
        is_imported = module and re.search(rf"^\s*(import|from)\s.*\b{re.escape(module)}\b", self.plan["code"], re.M)
        if module == "IPython" or is_imported:
            give_up(f"the notebook needs the module {module}; install it, or name its package under 'environment'")

    def outcome(self, place: int, reply: Any, is_whole: bool) -> "tuple[float, str]":
        """The share of the test's points, and why it is not all."""
        cell, expected = self.cells[place], self.expected.get(place)
        if reply["error"]:
            return 0, reply["error"]
        if cell["style"] == "doctest":
            wanted = expected["output"] if cell["output"] is None and expected else cell["output"] or ""
            is_same = lines_of(reply["output"]) == lines_of(wanted)
            return (1, "") if is_same else (0, f"{cell['whole']}\nExpected:\n{wanted}\nGot:\n{shortened(reply['output'])}")
        if cell["style"] == "function":
            return 1, ""
        if reply["errors"]:
            return 0, "the cell wrote to standard error, which counts as a failure:\n" + reply["errors"]
        if expected and is_whole and reply["values"] != expected["values"]:
            return 0, "a value that the cell checks is not right, or has another type"
        if reply["number"] is not None and 0 <= reply["number"] < cell["points"]:
            return reply["number"] / cell["points"], "the test gave a part of its points"
        return 1, ""

    def steps_of(self, notebook: Any) -> "list[Step]":
        return (with_checks_placed if self.plan["is_otter"] else with_cells_restored)(notebook, self.cells)

    def results(self, notebook: Any) -> "list[Any]":
        tests = {place: cell for place, cell in enumerate(self.cells) if cell["role"] == "test"}
        if notebook is None:
            return [self.result(cell, 0, f"{self.plan['name']} was not handed in") for cell in tests.values()]
        if any(AUTOTEST.search(cell["whole"]) or (cell["style"] == "doctest" and cell["output"] is None)
               for cell in tests.values()):
            self.expected = self.replies_to(self.steps_of(self.plan["solution"]), "whole", False)
        steps = self.steps_of(notebook)
        # What a student reads comes from a run in which no hidden test has been seen.
        has_hidden = any(cell["public"] != cell["whole"] for cell in self.cells)
        public = self.replies_to(steps, "public", not has_hidden)
        faults = self.faults
        whole = self.replies_to(steps, "whole", True) if has_hidden else public
        self.faults = faults
        outcomes = {place: self.outcome(place, whole[place], True) for place in tests}
        failed_questions = {tests[place]["question"] for place, (share, _) in outcomes.items() if share < 1}
        results = []
        for place, cell in tests.items():
            share, message = outcomes[place]
            if share > 0 and whole[place].get("is_forged"):
                give_up(f"the notebook also passes a copy of the test {cell['id']} that nothing can pass. It has tampered "
                        "with the tests, or returns a value that equals anything")
            if share < 1 and has_hidden and not cell["hidden"]:
                shown = self.outcome(place, public[place], cell["public"] == cell["whole"])[1]
                message = shown or "a hidden part of this test fails"
            if cell["all_or_nothing"] and cell["question"] in failed_questions:
                share, message = 0, message or "another test of this question fails, and the question needs all"
            results.append(self.result(cell, share, "\n".join(filter(None, (cell["advice"], message))) if share < 1 else ""))
        return results

    def result(self, cell: Any, share: float, message: str) -> Any:
        return {"name": self.plan["prefix"] + cell["id"], "score": share * cell["points"], "max_score": cell["points"],
                "status": "passed" if share == 1 else "failed", "output": message,
                "visibility": "verdict_only" if cell["hidden"] else "visible"}


def read_notebooks() -> "dict[str, Any]":
    notebooks = {}
    for path in (os.path.join(folder, name) for folder, _, names in os.walk(FILES) for name in sorted(names)):
        if not path.lower().endswith(".ipynb"):
            continue
        try:
            with open(path, "rb") as file:
                notebook = json.loads(file.read())
            code_cells(notebook)
            notebooks[os.path.relpath(path, FILES)] = notebook
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            give_up(f"{os.path.relpath(path, FILES)} is damaged, or is no notebook")
    return notebooks


def answer_to(plan: Any, handed_in: "dict[str, Any]", is_only_one: bool) -> Optional[str]:
    """The notebook of that name, or else the one that has the most of its cells."""
    def likeness(name: str) -> int:
        cells = code_cells(handed_in[name])
        known = {text for _, cell_id, code in cells for text in (cell_id, code.strip()) if text}
        return sum(cell["id"] in known or cell["handed_out"].strip() in known for cell in plan["cells"])

    if plan["name"] in handed_in:
        return str(plan["name"])
    ranked = sorted(handed_in, key=likeness, reverse=True)
    if len(ranked) > 1 and likeness(ranked[0]) == likeness(ranked[1]) > 0:
        give_up(f"it is unclear whether {ranked[0]} or {ranked[1]} is the answer to {plan['name']}")
    return ranked[0] if ranked and (likeness(ranked[0]) > 0 or (is_only_one and len(ranked) == 1)) else None


def main() -> None:
    plans = read_plan()["notebooks"]
    handed_in = read_notebooks()
    answers = {}
    for plan in sorted(plans, key=lambda each: each["name"] not in handed_in):
        name = answer_to(plan, handed_in, len(plans) == 1)
        answers[plan["name"]] = handed_in.pop(name) if name else None
    if not any(answers.values()):
        give_up("none of the files is one of the assignment's notebooks")
    tests, faults = [], []
    for plan in plans:
        grading = Grading(plan)
        tests += grading.results(answers[plan["name"]])
        faults += [plan["prefix"] + fault for fault in grading.faults]
    output = "These cells failed, and the ones after them still ran:\n" + shortened("\n\n".join(faults)) if faults else ""
    json.dump({"tests": tests, "output": output, "output_format": "text"}, sys.stdout)


main()
