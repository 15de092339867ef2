"""A run as it is saved, and checking that it really was trained so."""
