"""Byte-compiles the sources, so that a syntax error is a compile error."""
import py_compile
import sys

for source in sys.argv[1:]:
    try:
        py_compile.compile(source, source + ".pyc", doraise=True)
    except py_compile.PyCompileError as error:
        sys.exit(error.msg)
