"""Marking a class: from a folder of hand-ins to points, flags and feedback."""
