"""What a test case is, and how it is kept in a sidecar."""
