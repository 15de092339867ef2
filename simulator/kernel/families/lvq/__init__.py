"""Nets of prototypes, in which one hidden unit wins."""
