"""Runs one item: its sign-in, its rehearsal or replay, and its record."""
