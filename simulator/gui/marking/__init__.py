"""The window in which a teacher marks a class."""
