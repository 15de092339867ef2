"""Training many times, and comparing the runs."""
