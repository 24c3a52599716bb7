"""Takes each video through pytest as a user would, and judges the test by what reached the app."""
