"""From full links to shared weights: how a stack is wired, and what that does for it."""
