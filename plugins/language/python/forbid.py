"""Prints where files use forbidden names of the library, and then exits with 1.

Arguments: the names, separated by commas, and the files. What the files define themselves is not the library's.
"""
import ast
import sys
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
SCOPES = (*FUNCTIONS, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
BUILTINS = ("builtins", "__builtins__")


def nodes_in(scope: ast.AST) -> Iterator[ast.AST]:
    """Inner scopes are given, and not entered."""
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, SCOPES):
            waiting.extend(ast.iter_child_nodes(node))


def bindings_in(scope: ast.AST) -> dict[str, tuple[int, int]]:
    """Each name that the scope binds, with where the first statement to do so ends."""
    bound: dict[str, tuple[int, int]] = {}
    for node in nodes_in(scope):
        names = []
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names = [node.id]
        elif isinstance(node, ast.arg):
            names = [node.arg]
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler)):
            names = [node.name or ""]
        elif isinstance(node, ast.alias):
            names = [node.asname or node.name]
        for name in names:
            place = (getattr(node, "lineno", 0) + isinstance(node, ast.Name), 0)
            bound[name] = min(bound.get(name, place), place)
    return bound


class Search:
    def __init__(self, forbidden: list[str], trees: dict[str, ast.Module]) -> None:
        self.forbidden = forbidden
        self.modules = {path.rpartition("/")[2].partition(".")[0] for path in trees}
        nodes = [node for tree in trees.values() for node in ast.walk(tree)]
        self.attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
        self.attributes.update(name for node in nodes if isinstance(node, ast.ClassDef) for name in bindings_in(node))
        self.globals = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        self.imported = {alias.asname or alias.name: alias.name
                         for node in nodes if isinstance(node, ast.Import) for alias in node.names}
        self.starred = [node.module or "" for node in nodes
                        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"]
        self.own_functions = {name for tree in trees.values() for name in bindings_in(tree)}

    def attribute_paths(self, owner: ast.expr, name: str) -> list[str]:
        owner_name = owner.id if isinstance(owner, ast.Name) else ""
        module = self.imported.get(owner_name, owner_name)
        is_library = owner_name in self.imported or module in (*BUILTINS, "list", "str", "dict", "set", "tuple")
        if module in self.modules or (not is_library and name in self.attributes):
            return []
        return [f"{module}.{name}"] if is_library else [f"{kind}.{name}" for kind in ("list", "str", "dict", "set")]

    def paths_of(self, node: ast.AST, scopes: list[dict[str, tuple[int, int]]], is_top: bool) -> list[str]:
        """What of the library the node may name: "heapq.nlargest", or "builtins.sorted"."""
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            # At the top level, `sorted = sorted` reads the library's before it binds its own.
            is_early = is_top and scopes[0].get(node.id, (0, 0)) > (node.lineno, 0)
            is_own = node.id in self.globals or any(node.id in scope for scope in scopes[is_early:])
            if is_own or (node.id in self.own_functions and not self.modules.isdisjoint(self.starred)):
                return []
            return [f"{module}.{node.id}" for module in ["builtins", *self.starred]]
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            return self.attribute_paths(node.value, node.attr)
        if isinstance(node, ast.Import):
            return [alias.name for alias in node.names if alias.name not in self.modules]
        if isinstance(node, ast.ImportFrom) and node.level == 0 and node.module not in self.modules:
            return [f"{node.module}.{alias.name}" for alias in node.names]
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
            text = node.args[min(len(node.args) - 1, node.func.id == "getattr")]
            if isinstance(text, ast.Constant) and isinstance(text.value, str):
                if node.func.id == "getattr":
                    return self.attribute_paths(node.args[0], text.value)
                return [text.value] if node.func.id == "__import__" else []
        return []

    def uses_in(self, scope: ast.AST, outer: list[dict[str, tuple[int, int]]]) -> Iterator[tuple[int, str]]:
        scopes = [*outer, bindings_in(scope)]
        for node in nodes_in(scope):
            for path in self.paths_of(node, scopes, not outer):
                is_import = isinstance(node, (ast.Import, ast.ImportFrom, ast.Call))
                for name in self.forbidden:
                    if f".{path}".endswith(f".{name}") or (is_import and path.startswith(f"{name}.")):
                        yield getattr(node, "lineno", 0), name
            if isinstance(node, SCOPES):
                # A method does not see its class's names.
                yield from self.uses_in(node, outer if isinstance(scope, ast.ClassDef) else scopes)


def main() -> None:
    sys.setrecursionlimit(20_000)
    trees = {}
    for path in sys.argv[2:]:
        with open(path, "rb") as file:
            try:
                trees[path] = ast.parse(file.read(), path)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue  # it cannot run either
    search = Search(sys.argv[1].split(","), trees)
    uses = sorted({(path, line, name) for path, tree in trees.items() for line, name in search.uses_in(tree, [])})
    for path, line, name in uses:
        print(f"{path}:{line}: {name} is not allowed in this problem")
    sys.exit(1 if uses else 0)


main()
