"""Weighs what was observed, and makes actions of it."""
