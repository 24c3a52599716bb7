"""Parses, renders and patches the YAML of sidecars."""
