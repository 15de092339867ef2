"""Edits of networks and pattern sets. Each returns a new one."""
