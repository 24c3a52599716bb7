"""Turns each kind of thing that the reader saw into candidates, and has them tried."""
