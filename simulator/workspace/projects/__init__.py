"""Keeping work and handing it in."""
