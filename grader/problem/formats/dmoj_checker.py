"""Calls a checker module that was written for DMOJ, and replies as a COCI checker does.

Arguments: the input, the output, the answer, the checker's own as JSON, and the test's points, position and batch.
"""
import json
import sys
import types
from pathlib import Path
from typing import Any, NoReturn


class CheckerResult:
    def __init__(self, passed: bool, points: float, feedback: str = "", extended_feedback: str = "") -> None:
        self.passed, self.points, self.feedback = passed, points, feedback or extended_feedback


class Unavailable:
    """Stands for an argument that only DMOJ has. Using it is a judge error, and never a verdict."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _refuse(self, *_: object) -> NoReturn:
        raise SystemExit(f"Traceback (most recent call last): the checker's argument {self._name} is not supported")

    __getattr__ = __bool__ = __len__ = __iter__ = __contains__ = __getitem__ = __str__ = __bytes__ = __float__ = _refuse
    __eq__ = __lt__ = __gt__ = __le__ = __ge__ = __hash__ = _refuse


def offer(name: str, **members: object) -> None:
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members)


def main() -> int:
    given, output, answer = (Path(name).read_bytes() for name in sys.argv[1:4])
    points, position, batch = float(sys.argv[5]), int(sys.argv[6]), int(sys.argv[7])
    offer("dmoj")
    offer("dmoj.utils")
    offer("dmoj.result", CheckerResult=CheckerResult)
    offer("dmoj.error", InternalError=RuntimeError)
    offer("dmoj.utils.unicode",
          utf8text=lambda text, errors="strict": text.decode(errors=errors) if isinstance(text, bytes) else text,
          utf8bytes=lambda text: text.encode() if isinstance(text, str) else text)
    module: dict[str, Any] = {"__name__": "checker"}
    exec(compile(Path("module").read_bytes(), "checker", "exec"), module)
    absent = "submission_source submission_language execution_time problem_id case result".split()
    try:
        result = module["check"](output, answer, judge_input=given, point_value=points, case_position=position, batch=batch,
                                 binary_data=False, **{name: Unavailable(name) for name in absent}, **json.loads(sys.argv[4]))
    except UnicodeDecodeError:
        result = CheckerResult(False, 0, "the output is not UTF-8")
    if not isinstance(result, CheckerResult):
        return 0 if result else 1
    print(result.feedback or "")
    if not result.passed and (batch or not result.points):
        return 1
    print(f"partial {round(1e9 * result.points / points) if points else 10 ** 9}/{10 ** 9}")
    return 7


sys.exit(main())
