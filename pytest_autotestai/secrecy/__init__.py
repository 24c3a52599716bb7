"""Which texts are secrets, and where a text holds one."""
