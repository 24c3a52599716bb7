"""Observes the pointer: its shapes, its track and its rests."""
