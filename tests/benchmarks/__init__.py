"""tilelab beside its peers. Run with `uv run --group benchmark python -m tests.benchmarks`."""
