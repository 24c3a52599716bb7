"""From a file to its frames."""
