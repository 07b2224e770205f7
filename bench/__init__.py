"""Benchmarks: run them with `./dev bench`."""
