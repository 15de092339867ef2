"""Nets with a memory of the patterns before."""
