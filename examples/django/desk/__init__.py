"""A help desk made of Django's admin, served under the prefix /desk/."""
