"""The lesson and the student's notes."""
