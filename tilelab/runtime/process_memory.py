"""How much memory this process uses. The standard library has no portable way to ask."""

import sys


def measure_memory_bytes() -> int:
    """Return the resident set size. In Pyodide it is the size of the heap, which never shrinks."""
    if sys.platform == "emscripten":
        import pyodide_js

        return int(pyodide_js._module.HEAPU8.length)
    import psutil  # here, as it would slow the start of every program

    return int(psutil.Process().memory_info().rss)
