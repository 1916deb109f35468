"""Imports a student's modules, as top_level.py has rewritten them."""
import sys
from _frozen_importlib_external import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Callable


class NoInput(BaseException):
    """Ends a statement at the top level that waits for the keyboard."""


class Keyboard:
    """Standard input while a module is loaded."""

    def __init__(self) -> None:
        self.is_loading = True

    def readline(self, *size: int) -> str:
        if self.is_loading:
            raise NoInput("there is nobody to type")
        return ""

    def __iter__(self) -> "Any":
        return iter(())

    def __getattr__(self, name: str) -> "Any":
        return getattr(sys.__stdin__, name)


class OwnModules:
    """A finder and a loader for the import system, and what a guarded module knows as __top_level__."""

    NoInput = NoInput
    globals = globals

    def __init__(self, folders: list[str], code_of: "dict[str, Callable[[], CodeType]]", asked: set[str]) -> None:
        """`code_of` goes by each module's whole path. `asked` are the names that the problem asks for."""
        self.folders = folders
        self.code_of = code_of
        self.asked = asked
        # Whether a file of that name goes before the library's module.
        self.is_importable: "Callable[[str], bool]" = lambda name: True
        # What every module finds defined at its start.
        self.definitions: "dict[str, Any]" = {}
        self.scopes: "dict[str, dict[str, Any]]" = {}
        self.answers: "dict[tuple[int, str], Any]" = {}
        self.failures: list[BaseException] = []

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if name in sys.builtin_module_names or not (path or self.is_importable(name)):
            return None
        spec = PathFinder.find_spec(name, path or self.folders)
        if spec is None or spec.origin not in self.code_of:
            return None
        spec.loader = self
        return spec

    def create_module(self, spec: "Any") -> None:
        return None

    def exec_module(self, module: "Any") -> None:
        scope = self.scopes[module.__file__] = vars(module)
        scope.update(self.definitions, __top_level__=self)
        code = self.code_of[module.__file__]()
        stdin = sys.stdin
        keyboard: "Any" = Keyboard()
        # A test may have put its own there.
        if stdin is sys.__stdin__:
            sys.stdin = keyboard
        try:
            exec(code, scope)
        finally:
            keyboard.is_loading = False
            sys.stdin = stdin

    def note_failure(self, error: BaseException) -> None:
        self.failures.append(error)

    def keep_answers(self, scope: "dict[str, Any]") -> None:
        """Puts back a function whose name a statement has used for a value, as in `for total in ...`."""
        for name in self.asked:
            if callable(scope.get(name)):
                self.answers[id(scope), name] = scope[name]
            elif (id(scope), name) in self.answers:
                scope[name] = self.answers[id(scope), name]
