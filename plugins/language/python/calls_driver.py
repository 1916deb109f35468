"""Makes a test's calls and reports each value. See docs/languages.md for the protocol.

It imports next to nothing, since starting is most of what a test costs.
"""
import builtins
import marshal
import posix
import sys

from own_modules import OwnModules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Iterator

MAX_DEPTH = 64
LIBRARY_NUMBERS = (("fractions", "Fraction"), ("decimal", "Decimal"))
LIBRARY_WRAPPERS = ("UserList", "UserDict", "UserString")
# As they are before the program runs.
BUILTINS = dict(vars(builtins))
PROGRAM = __file__.rpartition("/.harness/")[0]


class Mismatch(BaseException):
    """The program has nothing that fits a call. Its arguments are the name, and what is wrong."""


class SiteOnDemand:
    """Looks for installed packages only once a module is not found without them."""

    @staticmethod
    def find_spec(name: str, path: "Any", target: "Any" = None) -> "Any":
        sys.meta_path.remove(SiteOnDemand)
        import site
        site.main()
        from importlib.machinery import PathFinder
        return PathFinder.find_spec(name, path, target)


def text_word(kind: str, text: str) -> str:
    return f"{kind}0:{str.encode(text, 'utf-8', 'replace').hex()}"


def equivalent_of(value: "Any") -> "Any":
    """The plain value that Python's == takes this one for, if the library's own type has one."""
    kind = type(value)
    if kind in (type({}.keys()), type({}.items())):
        return set(value)
    if kind is type(vars(type)):  # noqa: E721  (a subclass could say what it likes)
        return dict(value)
    if kind is complex:
        return value.real if value.imag == 0 else None
    if any(kind is getattr(sys.modules.get(module), name, None) for module, name in LIBRARY_NUMBERS):
        return int(value) if abs(value) < float("inf") and value == int(value) else float(value)
    if any(issubclass(kind, getattr(sys.modules.get("collections"), name, ())) for name in LIBRARY_WRAPPERS):
        return value.data
    return None


def encode(value: "Any", depth: int = 0) -> str:
    """Goes by the built-in type underneath, so that a class's own methods have no say."""
    kind = type(value)
    if value is None:
        return "n0:"
    if kind is bool:
        return f"b0:{value:d}"
    if issubclass(kind, int):
        return "i0:" + int.__repr__(value)
    if issubclass(kind, float):
        return "f0:" + float.__repr__(value)
    if issubclass(kind, str):
        return text_word("s", value)
    if depth >= MAX_DEPTH:
        return text_word("o", "...")
    for tag, container in (("l", list), ("t", tuple), ("e", set), ("e", frozenset), ("d", dict)):
        if issubclass(kind, container):
            items = ([each for pair in dict.items(value) for each in pair] if tag == "d"
                     else list(container.__iter__(value)))  # type: ignore[attr-defined]
            return " ".join([f"{tag}{len(items)}:"] + [encode(item, depth + 1) for item in items])
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return encode(value.tolist(), depth + 1)
    equivalent = equivalent_of(value)
    if equivalent is not None:
        return "r1: " + encode(equivalent, depth + 1)
    return text_word("o", f"<a {kind.__name__}>")


class Driver:
    def __init__(self, provided: "list[CodeType]", own: "list[CodeType]", names: set[str], imported: set[str]) -> None:
        self.own = own
        self.names = names
        self.files = {code.co_filename for code in own}
        self.variables: "dict[str, Any]" = {}
        self.answers: "dict[str, Any]" = {}
        code_of: "dict[str, Any]" = {f"{PROGRAM}/{code.co_filename}": lambda code=code: code for code in provided + own}
        folders = sorted({PROGRAM, *(path.rpartition("/")[0] for path in code_of)})
        self.modules = OwnModules(folders, code_of, names)
        self.modules.is_importable = imported.__contains__
        self.definitions = self.modules.definitions
        sys.meta_path.insert(0, self.modules)
        sys.path[:] = sys.path[1:] + folders
        for code in provided:
            self.definitions.update(self.load(code))

    def load(self, code: "CodeType") -> "dict[str, Any]":
        path = f"{PROGRAM}/{code.co_filename}"
        if path not in self.modules.scopes:
            package, _, name = code.co_filename.rpartition(".")[0].replace("/", ".").rpartition(".")
            spec = self.modules.find_spec(name)
            module = type(sys)(name if spec and spec.origin == path and name not in sys.modules else f"{name}_of_yours")
            vars(module).update(__file__=path, __package__=package)
            sys.modules[module.__name__] = module
            self.modules.exec_module(module)
        return {key: value for key, value in self.modules.scopes[path].items() if not key.startswith("__")}

    @property
    def first_failure(self) -> str:
        return "".join(f"; earlier, the top level raised {self.describe(error)}" for error in self.modules.failures[:1])

    def describe(self, error: BaseException) -> str:
        place = ""
        frame = error.__traceback__
        while frame:
            path = frame.tb_frame.f_code.co_filename.removeprefix(PROGRAM + "/")
            if path in self.files:
                place = f" ({path}, line {frame.tb_lineno})"
            frame = frame.tb_next
        detail = str(error)[:300]
        return type(error).__name__ + (detail and ": " + detail) + place

    def look_up(self, name: str) -> "Any":
        if name not in self.names:
            for scope in (self.variables, self.definitions, BUILTINS):
                if name in scope:
                    return scope[name]
            raise Mismatch(name, f"nothing defines {name}")
        while name not in self.answers and self.own:
            loaded = self.load(self.own.pop(0))
            self.answers = loaded | self.answers
        if not callable(self.answers.get(name)):
            alike = [other for other in self.answers if other.lower().replace("_", "") == name.lower().replace("_", "")]
            hint = f", though there is {alike[0]}" if alike and alike[0] != name else self.first_failure
            raise Mismatch(name, f"your code has no function or class named {name}{hint}")
        return self.answers[name]

    @staticmethod
    def call(name: str, function: "Any", arguments: "list[Any]") -> "Any":
        try:
            return function(*arguments)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next is None:
                raise Mismatch(name, f"your {error}") from None
            raise

    def evaluate(self, words: "Iterator[str]") -> "Any":
        head, _, text = next(words).partition(":")
        kind = head[0]
        items = [self.evaluate(words) for _ in range(int(head[1:]))]
        if kind == "i":
            return int(text)
        if kind == "s":
            return bytes.fromhex(text).decode()
        if kind == "f":
            return float(text)
        if kind in "nb":
            return None if kind == "n" else text == "1"
        if kind == "d":
            return dict(zip(items[::2], items[1::2]))
        if kind in "lte":
            return {"l": list, "t": tuple, "e": set}[kind](items)
        if kind == "v":
            return self.variables[text] if text in self.variables else self.look_up(text)
        if kind == "c":
            return self.call(text, self.look_up(text), items)
        if not callable(getattr(items[0], text, None)):
            raise Mismatch(text, f"your {type(items[0]).__name__} has no method named {text}")
        return self.call(text, getattr(items[0], text), items[1:])

    def reply_to(self, line: str) -> str:
        words = iter(line.split())
        variable = next(words).partition(":")[2]
        try:
            value = self.evaluate(words)
        except Mismatch as mismatch:
            return f"x1:{mismatch.args[0]} {text_word('s', mismatch.args[1])}"
        except MemoryError:
            raise
        except KeyboardInterrupt as interrupt:
            sys.exit(self.describe(interrupt))
        except Exception as error:
            kinds = ",".join(kind.__name__ for kind in type(error).__mro__ if kind.__name__.isidentifier())
            cause = self.first_failure if isinstance(error, NameError) else ""
            return f"!1:{kinds} {text_word('s', self.describe(error) + cause)}"
        if variable:
            self.variables[variable] = value
        return encode(None if variable else value)


def main() -> None:
    lines = sys.stdin.read().splitlines()
    channel = open(posix.dup(1), "w", encoding="utf-8")
    # What the program prints joins its standard error.
    posix.dup2(2, 1)
    sys.meta_path.append(SiteOnDemand)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    getattr(sys, "set_int_max_str_digits", int)(0)
    with open(PROGRAM + "/.harness/modules", "rb") as modules:
        driver = Driver(*marshal.loads(modules.read()))
    for line in lines:
        channel.write(f"\x1e{driver.reply_to(line)}\n")
        channel.flush()
    # Threads and exit handlers of the program's have nothing more to decide.
    try:
        sys.stdout.flush()
    finally:
        posix._exit(0)


sys.excepthook = lambda kind, error, trace: print(kind.__name__, error, file=sys.stderr)
main()
