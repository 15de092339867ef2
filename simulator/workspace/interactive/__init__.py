"""What the user looks at and tries out. None of it is saved work."""
