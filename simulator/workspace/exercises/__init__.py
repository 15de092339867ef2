"""Exercises: what the teacher sets, and the student's attempt at it."""
