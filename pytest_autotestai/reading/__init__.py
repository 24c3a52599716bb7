"""From a video to a Reading, by pixels alone."""
