"""A page that shows how a video was read."""
