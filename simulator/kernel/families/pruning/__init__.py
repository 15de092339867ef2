"""Removing the links and units that a trained network needs least."""
