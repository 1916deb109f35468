"""Compiles a submission for calls_driver.py, so that trials at the top level of a file can do no harm.

Arguments: the main file, the problem's files, "--", and the student's files.
"""
import _ast
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

GUARD = "try: pass\nexcept BaseException as __error__: __top_level_failed__(__error__)"


def is_trial(statement: _ast.stmt, path: str, names: set[str]) -> bool:
    """Whether it only calls what the problem asks for, perhaps to print the value."""
    if not isinstance(statement, (_ast.Expr, _ast.Assert)):
        return False
    return not names.isdisjoint(compile(_ast.Module([statement], []), path, "exec").co_names)


def guarded(statement: _ast.stmt) -> _ast.stmt:
    if isinstance(statement, _ast.ImportFrom) and statement.module == "__future__":
        return statement
    guard = compile(GUARD, "", "exec", _ast.PyCF_ONLY_AST).body[0]
    guard.body = [statement]
    return guard  # type: ignore[no-any-return]


def compile_file(path: str, names: "set[str] | None") -> "CodeType":
    """Without `names`, as it is written."""
    with open(path, "rb") as file:
        text = file.read()
    code: "CodeType" = compile(text, path, "exec")
    if names is None:
        return code
    tree = compile(text, path, "exec", _ast.PyCF_ONLY_AST)
    tree.body = [guarded(each) for each in tree.body
                 if not is_trial(each, path, names)
                 and not (isinstance(each, _ast.Expr) and isinstance(each.value, _ast.Constant))]
    return compile(tree, path, "exec")  # type: ignore[no-any-return]


def main() -> None:
    with open(".harness/names", encoding="utf-8") as file:
        names = set(file.read().split())
    split = sys.argv.index("--")
    own = sorted(sys.argv[split + 1:], key=lambda path: path != sys.argv[1])
    try:
        modules = ([compile_file(path, None) for path in sys.argv[2:split]],
                   [compile_file(path, names) for path in own], names)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import traceback
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    with open(".harness/modules", "wb") as output:
        marshal.dump(modules, output)
    with open(__file__.replace("compile", "driver"), "rb") as driver, open(".harness/calls_driver.pyc", "wb") as output:
        output.write(driver.read())


main()
