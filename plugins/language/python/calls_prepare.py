"""Byte-compiles the harness once, since that takes longer than running it."""
import py_compile

for name in ("calls_compile", "calls_driver", "own_modules", "top_level"):
    py_compile.compile(f".harness/{name}.py", f"{name}.pyc", doraise=True)
