"""Performs bound steps in a page. It never guesses, and never tries another target."""
