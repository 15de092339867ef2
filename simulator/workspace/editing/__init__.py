"""Changing networks and patterns, and undoing it."""
