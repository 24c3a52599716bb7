"""From a Reading to a draft case."""
