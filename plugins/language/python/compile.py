"""Byte-compiles the sources, so that a syntax error is a compile error.

Python's `site` module is much of its start-up, and only adds installed packages and a few built-in names. So it is left out,
and a program that could want either is replaced by one that starts Python again with it.
"""
import _frozen_importlib_external as loader
import opcode
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

PLAIN = set("""__future__ array bisect collections copy dataclasses datetime decimal enum fractions functools heapq io itertools
               json math operator os queue random re statistics string sys threading time typing""".split())
FROM_SITE = set("exit quit help copyright credits license eval exec __import__ __builtins__ modules path prefix".split())
RESTART = "import posix, sys; posix.execv(sys.executable, [sys.executable, sys.argv[0][:-3] + 'site.pyc', *sys.argv[1:]])"


def is_plain(code: "CodeType") -> bool:
    steps = zip(code.co_code[::2], code.co_code[1::2])
    return (len(code.co_names) < 256 and FROM_SITE.isdisjoint(code.co_names)
            and all(code.co_names[name] in PLAIN for step, name in steps if step == opcode.opmap["IMPORT_NAME"])
            and all(is_plain(part) for part in code.co_consts if isinstance(part, type(code))))


def save(code: "CodeType", path: str) -> None:
    with open(path, "wb") as compiled:
        compiled.write(loader._code_to_timestamp_pyc(code))


for source in sys.argv[1:]:
    try:
        with open(source, "rb") as text:
            program = compile(text.read(), source, "exec")
        if len(sys.argv) > 2 or not is_plain(program):
            save(program, source + ".site.pyc")
            program = compile(RESTART, "", "exec")
        save(program, source + ".pyc")
    except Exception:
        # Importing it takes longer than all the rest, so it serves only to word a failure.
        import py_compile
        try:
            py_compile.compile(source, source + ".site.pyc", doraise=True)
        except py_compile.PyCompileError as error:
            sys.exit(error.msg)
        save(compile(RESTART, "", "exec"), source + ".pyc")
