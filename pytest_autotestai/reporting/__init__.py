"""What people read afterwards: the summary, the report and `explain`."""
