"""Compares a screen of the video with the live page. Nothing else decides whether they agree."""
