"""Measures speed, memory and accuracy: `python -m benchmarks --help`. Linux and macOS."""
