"""A case as a Python test file, or as Markdown."""
