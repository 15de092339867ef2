"""Dialogs, and the windows for reading."""
