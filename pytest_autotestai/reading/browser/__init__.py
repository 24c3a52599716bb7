"""Observes the browser's own window and bars."""
