"""Pictures of a stack of layers, and the table in which one is built."""
