"""Looking inside the open stack of layers, and changing it."""
