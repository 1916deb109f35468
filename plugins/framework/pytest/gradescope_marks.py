"""Stands in for the package gradescope_utils, so that a suite that was written for Gradescope runs without it."""
import functools
import os
import sys
import types
from typing import Any, Callable

# What the running case has given itself, under @partial_credit.
scores: list[float] = []


def marker(attribute: str) -> Callable[..., Any]:
    def mark(*values: object) -> Callable[[Any], Any]:
        def decorate(function: Any) -> Any:
            setattr(function, attribute, values[0] if values else "This test failed.")
            return function
        return decorate
    return mark


def giving(keyword: str, receiver: Callable[[float], None], attribute: str) -> Callable[..., Any]:
    def mark(*values: object, **named: object) -> Callable[[Any], Any]:
        def decorate(function: Any) -> Any:
            @functools.wraps(function)
            def run(*arguments: object, **more: object) -> object:
                more[keyword] = receiver
                return function(*arguments, **more)
            # pytest would take the added parameter for a fixture.
            del vars(run)["__wrapped__"]
            vars(run).update(original=function)
            return marker(attribute)(*values, *named.values())(run)
        return decorate
    return mark


def check_submitted_files(paths: list[str], base: str = ".") -> list[str]:
    return [path for path in paths if not os.path.isfile(path)]


def install() -> None:
    members: dict[str, dict[str, object]] = {
        "": {}, ".autograder_utils": {},
        ".autograder_utils.files": {"check_submitted_files": check_submitted_files},
        ".autograder_utils.json_test_runner": {"JSONTestRunner": None},
        ".autograder_utils.decorators": {
            **{name: marker(f"__{name}__") for name in ("weight", "number", "visibility", "hide_errors", "tags")},
            "partial_credit": giving("set_score", scores.append, "__weight__"),
            "leaderboard": giving("set_leaderboard_value", lambda value: None, "__leaderboard_column__")}}
    for name, values in members.items():
        module = sys.modules["gradescope_utils" + name] = types.ModuleType("gradescope_utils" + name)
        vars(module).update(values, __path__=[])


def marks_of(function: object) -> dict[str, object]:
    """For the last field of a record."""
    lines = (getattr(function, "__doc__", None) or "").strip().splitlines()
    title = getattr(function, "__title__", lines[0].strip() if lines else "")
    number = getattr(function, "__number__", None)
    return {"title": f"{number}) {title}" if number and title else title, "points": getattr(function, "__weight__", None),
            "visibility": getattr(function, "__visibility__", None), "score": scores[-1] if scores else None}
