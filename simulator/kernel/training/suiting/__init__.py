"""Looking at a network and its data before training: what suits them, and what cannot work."""
