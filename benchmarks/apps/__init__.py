"""Real web apps for the benchmarks: installed from package registries, and served on a clean state."""
