"""Adaptive resonance: ART1, ART2 and ARTMAP."""
