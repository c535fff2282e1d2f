"""Timings beside their peers. Run with `python -m benchmarks`."""
