"""What the `autotestai` command does. Each function prints, and gives the exit code."""
