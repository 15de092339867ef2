"""Running training and watching it."""
