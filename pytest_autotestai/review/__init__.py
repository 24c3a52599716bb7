"""The review app and the report."""
