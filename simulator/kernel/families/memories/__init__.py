"""Hopfield nets and other associative memories."""
