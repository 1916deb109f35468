"""Compiles a submission for calls_driver.py.

Arguments: the main file, the problem's files, "--", and the student's files.
"""
import marshal
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PREPARED = __file__.rpartition("/")[0]
sys.path.insert(0, PREPARED)

import top_level  # noqa: E402


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def modules_imported_by(tree: "Any") -> set[str]:
    imports = [node for node in top_level.statements_in(tree) if type(node).__name__ in ("Import", "ImportFrom")]
    return {part for node in imports for alias in node.names
            for part in f"{getattr(node, 'module', '')}.{alias.name}".split(".")}


def compile_all(provided: list[str], own: list[str], asked: set[str]) -> "tuple[Any, ...]":
    """The arguments of the driver."""
    for path in own:
        compile(read(path), path, "exec")  # some errors show only here, and without the guards
    trees = {path: top_level.parse(read(path), path) for path in provided + own}
    # A file may be named like a module of the library that it imports. It hides that only if another file imports it.
    imported = {name for path, tree in trees.items() for name in modules_imported_by(tree)
                if name != path.rpartition("/")[2].partition(".")[0]}
    return ([compile(trees[path], path, "exec") for path in provided],
            [top_level.guarded_code(trees[path], path, asked, list(trees.values())) for path in own], asked, imported)


def main() -> None:
    split = sys.argv.index("--")
    own = sorted(sys.argv[split + 1:], key=lambda path: path != sys.argv[1])
    try:
        modules = compile_all(sys.argv[2:split], own, set(read(".harness/names").decode().split()))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import traceback
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    with open(".harness/modules", "wb") as output:
        marshal.dump(modules, output)
    posix.mkdir(".harness/compiled")
    for name in ("calls_driver.pyc", "own_modules.pyc"):
        with open(f".harness/compiled/{name}", "wb") as output:
            output.write(read(f"{PREPARED}/{name}"))


main()
