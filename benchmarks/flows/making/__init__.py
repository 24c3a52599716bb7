"""Walks through an app, checks that the walk can be repeated, and films it."""
