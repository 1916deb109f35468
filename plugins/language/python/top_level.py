"""Rewrites a student's module so that the code at its top level cannot keep its functions from being tested.

Each statement there is guarded by itself, and trial calls are left out. own_modules.py runs the result.
"""
import _ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Iterator

GUARD = """
try: pass
except BaseException as __error__: __top_level__.note_failure(__error__)
finally: __top_level__.keep_answers(__top_level__.globals())
"""
LETTING_THROUGH = "try: pass\nexcept __top_level__.NoInput: raise"


def parse(text: "str | bytes", path: str = "") -> "Any":
    return compile(text, path, "exec", _ast.PyCF_ONLY_AST)


def nodes_in(tree: "Any") -> "Iterator[Any]":
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting.extend(node)
        elif isinstance(node, _ast.AST):
            yield node
            waiting.extend(getattr(node, field, None) for field in node._fields)


def statements_in(tree: "Any") -> "Iterator[Any]":
    """At any depth. It is much faster than going through all nodes."""
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for statement in getattr(tree, field, ()):
            yield statement
            yield from statements_in(statement)


def names_read_by(statement: "Any") -> set[str]:
    """With attributes and imported names, by which one module reads another's."""
    nodes = list(nodes_in(statement))
    return ({node.id for node in nodes if isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Load)}
            | {node.attr for node in nodes if isinstance(node, _ast.Attribute)}
            | {node.name for node in nodes if isinstance(node, _ast.alias)})


def names_needed_in(trees: "list[Any]") -> set[str]:
    """The variables that are read for more than to be printed or checked."""
    return {name for tree in trees for statement in tree.body if not isinstance(statement, (_ast.Expr, _ast.Assert))
            for name in names_read_by(statement)}


def is_trial(statement: "Any", asked: set[str], trees: "list[Any]") -> bool:
    """Whether it only calls what the problem asks for, to print the value or to put it where nothing needs it."""
    if not isinstance(statement, (_ast.Assign, _ast.Expr, _ast.Assert)):
        return False
    if not any(isinstance(node, _ast.Call) and getattr(node.func, "id", "") in asked for node in nodes_in(statement)):
        return False
    if not isinstance(statement, _ast.Assign):
        return True
    # `double = times(2)` defines an answer, while `total = total([1])` only spoils one.
    needed = (names_needed_in(trees) | asked) - {getattr(getattr(statement.value, "func", None), "id", "")}
    return all(isinstance(target, _ast.Name) and target.id not in needed for target in statement.targets)


def guarded(statement: "Any") -> "Any":
    is_docstring = isinstance(statement, _ast.Expr) and isinstance(statement.value, _ast.Constant)
    if is_docstring or (isinstance(statement, _ast.ImportFrom) and statement.module == "__future__"):
        return statement
    guard = parse(GUARD).body[0]
    guard.body = [statement]
    return guard


def guarded_code(tree: "Any", path: str, asked: set[str], trees: "list[Any]") -> "CodeType":
    """`asked` are the names that the problem asks for, and `trees` are all the program's modules."""
    # A loop that asks again after any error would otherwise never end.
    for node in [each for each in statements_in(tree) if isinstance(each, _ast.Try)]:
        if any(handler.type is None or getattr(handler.type, "id", "") == "BaseException" for handler in node.handlers):
            node.handlers.insert(0, parse(LETTING_THROUGH).body[0].handlers[0])
    tree.body = [guarded(each) for each in tree.body if not is_trial(each, asked, trees)]
    code: "CodeType" = compile(tree, path, "exec", dont_inherit=True)
    return code
