"""Stand-ins for what an unfinished program lacks, so that a suite can be imported and its other cases can pass."""
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType
from typing import Any, NoReturn


class Missing:
    """Fails any case that names it or touches it, even one that expects an exception."""

    touched: list[Exception] = []

    def __init__(self, error: Exception) -> None:
        self._error = error

    def _fail(self, *arguments: Any, **keywords: Any) -> NoReturn:
        Missing.touched.append(self._error)
        raise self._error

    def __getattr__(self, name: str) -> NoReturn:
        # pytest looks for its own marks on everything in a module.
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        self._fail()

    __call__ = __bool__ = __iter__ = __len__ = __getitem__ = __eq__ = __ne__ = _fail
    __hash__ = object.__hash__


def names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(names_in(part) for part in code.co_consts if isinstance(part, CodeType)))


def require_nothing_missing(item: Any) -> None:
    """Raises the error of the first stand-in that pytest's item names or is given."""
    function = getattr(item, "function", None)
    values = list(getattr(getattr(item, "callspec", None), "params", {}).values())
    if hasattr(function, "__code__"):
        values += [item.function.__globals__.get(name) for name in sorted(names_in(item.function.__code__))]
    for value in values:
        if type(value) is Missing:
            raise value._error


class StandIns:
    """A loader around that of the student's modules, and a finder of last resort. Only the suite's files get stand-ins."""

    def __init__(self, suite: set[str], load: Any) -> None:
        self.suite = suite
        self.load = load
        self.is_active = True

    def is_asked_by_suite(self) -> bool:
        frame = sys._getframe(2)
        while frame.f_back and frame.f_code.co_filename.startswith("<frozen importlib"):
            frame = frame.f_back
        return self.is_active and frame.f_code.co_filename in self.suite

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        return ModuleSpec(name, self, is_package=True) if self.is_asked_by_suite() else None  # type: ignore[arg-type]

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        cause: "Exception | None" = None
        if not hasattr(module, "__file__"):
            cause = ModuleNotFoundError(f"No module named '{module.__name__}'")
        else:
            try:
                self.load(module)
            except SyntaxError as error:
                cause = error

        def stand_in(name: str) -> Missing:
            error = cause or AttributeError(f"module '{module.__name__}' has no attribute '{name}'")
            is_submodule = PathFinder.find_spec(name, vars(module).get("__path__", []))
            if name.startswith("__") or (is_submodule and not cause):
                raise AttributeError(name)
            if not self.is_asked_by_suite():
                if not self.is_active and cause:
                    Missing.touched.append(cause)
                raise AttributeError(str(error))
            return Missing(error)

        vars(module).setdefault("__getattr__", stand_in)
