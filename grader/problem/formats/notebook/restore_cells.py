"""Puts the teacher's test cells and locked cells back into a student's notebook."""
import re
from dataclasses import dataclass
from typing import Any, Optional

CHECK = re.compile(r"""^[ \t]*grader\.check\(\s*["'](.+?)["']\s*\)""", re.M)


@dataclass
class Step:
    """A cell of the student's own, or one of the plan's."""

    code: str = ""
    # Its place among the plan's cells, if it is known to be one of them.
    place: Optional[int] = None
    is_restored: bool = False
    # Among the student's cells, from 1.
    number: int = 0


def code_cells(notebook: Any) -> "list[tuple[int, str, str]]":
    """Each with its number and its id."""
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        name = (cell.get("metadata") or {}).get("nbgrader", {}).get("grade_id", "")
        if cell["cell_type"] == "code":
            cells.append((number, name, "".join(cell["source"]).replace("\r\n", "\n")))
    return cells


def with_cells_restored(notebook: Any, planned: "list[Any]") -> "list[Step]":
    """For nbgrader. A cell stays where the student has it, unless that is above an answer that it should follow."""
    by_id = {cell["id"]: place for place, cell in enumerate(planned) if cell["id"]}
    by_text = {cell["handed_out"].strip(): place for place, cell in enumerate(planned) if cell["role"] != "answer"}
    steps = [Step(code, by_id.get(name, by_text.get(code.strip()) if code.strip() else None), False, number)
             for number, name, code in code_cells(notebook)]
    for place, cell in enumerate(planned):
        if cell["role"] not in ("test", "locked"):
            continue
        firsts = {step.place: index for index, step in reversed(list(enumerate(steps)))}
        earliest = max((index + 1 for other, index in firsts.items()
                        if other is not None and other < place and planned[other]["role"] != "free"), default=0)
        index = next((index for index in range(earliest, len(steps)) if steps[index].place == place), None)
        if index is None:
            index = next((index for index in range(earliest, len(steps)) if (steps[index].place or 0) > place), len(steps))
        steps.insert(index, Step(place=place, is_restored=True))
        steps = [step for step in steps if step.place != place or step.is_restored]
    return steps


def with_checks_placed(notebook: Any, planned: "list[Any]") -> "list[Step]":
    """For Otter. A question's tests run at the last cell that checks it, and at the end if none does."""
    cells = code_cells(notebook)
    cells = [cell for cell in cells if "otter_ignore" not in notebook["cells"][cell[0] - 1].get("metadata", {}).get("tags", [])]
    last_checks = {question: number for number, _, code in cells for question in CHECK.findall(code)}

    def tests_at(number: Optional[int]) -> "list[Step]":
        return [Step(place=place, is_restored=True) for place, cell in enumerate(planned)
                if cell["role"] == "test" and last_checks.get(cell["question"]) == number]

    return [step for number, _, code in cells for step in (Step(code, number=number), *tests_at(number))] + tests_at(None)
