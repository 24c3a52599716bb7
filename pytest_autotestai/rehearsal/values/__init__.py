"""What the video shows in fields and lists."""
