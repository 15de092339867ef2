"""Networks and pattern sets as plain, immutable data: a change makes a new value."""
