"""Runs the examples of one of the teacher's docstrings against the student's module."""
from types import ModuleType
from typing import Optional


def run_examples(module: Optional[ModuleType], text: str) -> None:
    import doctest
    names = dict(vars(module)) if module else {"__name__": "__main__"}
    test = doctest.DocTestParser().get_doctest(text, names, "the examples", None, 0)
    report: list[str] = []
    if doctest.DocTestRunner(verbose=False, optionflags=doctest.FAIL_FAST).run(test, out=report.append).failed:
        lines = "".join(report).splitlines()
        raise AssertionError("\n".join(lines[lines.index("Failed example:"):] if "Failed example:" in lines else lines))
