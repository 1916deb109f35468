protocol: 1
name: PyPy 3
extends: python
aliases: [python3, pypy3]
package: pypy3
# A fixed hash seed makes the order of sets, and so the verdict, the same on every run.
# The nursery would otherwise follow the size of the processor's cache.
environment: {PYTHONHASHSEED: 0, PYTHONUTF8: 1, PYTHONDONTWRITEBYTECODE: 1, PYTHONNOUSERSITE: 1, PYPY_GC_NURSERY: 4MB}
files: [compile.py]
compile: [pypy3, -IS, .harness/compile.py, "{sources}"]
run: [pypy3, "{program}/{main}.pyc"]
allowance: {time_factor: 3, extra_time: 2s, memory_factor: 2, extra_memory: 128MiB, runtime_memory: 64MiB}
variables: {python: pypy3}
