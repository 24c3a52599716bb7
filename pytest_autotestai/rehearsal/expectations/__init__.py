"""What to expect of a step, from what the judge found in both the video and the page."""
