"""Radial basis function nets."""
