"""Gradients and activations, layer by layer."""
