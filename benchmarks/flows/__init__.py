"""Generates flows in real apps, films them, and scores the tests that come of the videos."""
