"""Seeded changes to live pages, and what diagnosis and repair make of them."""
