"""The network's picture, and its units and weights."""
