"""Training, and the history that it leaves."""
