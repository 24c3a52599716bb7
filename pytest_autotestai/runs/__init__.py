"""What runs leave in the cache."""
