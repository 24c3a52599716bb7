"""Turns screen recordings of web apps into Playwright tests."""
