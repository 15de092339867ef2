"""The patterns, to look at and to edit."""
