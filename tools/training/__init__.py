"""Makes the model that spots a pointer, from drawings alone: `python -m tools.training`."""
