"""Patterns that are pictures: thumbnails, and a pad to draw new ones on."""
