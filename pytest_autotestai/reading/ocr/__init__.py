"""Finds and reads text in pictures."""
