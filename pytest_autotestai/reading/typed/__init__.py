"""Observes typing, and reads what was typed."""
