"""pytest's nodes, marks, progress and summary."""
