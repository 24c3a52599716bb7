"""Binds a draft to the live page, and checks the page against the video after every step."""
