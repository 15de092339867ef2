"""A training run: its settings and defaults, its order of patterns, and when it stops."""
