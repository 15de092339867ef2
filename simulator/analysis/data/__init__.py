"""From a user's table to pattern sets."""
