"""Checks how much memory a block allocates."""

from contextlib import contextmanager

import pytest


@contextmanager
def limit_peak_memory(max_bytes):
    tracemalloc = pytest.importorskip("tracemalloc")  # Pyodide has none
    tracemalloc.start()
    try:
        yield
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes <= max_bytes
