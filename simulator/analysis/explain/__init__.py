"""What a network is doing, in formulas and in words."""
