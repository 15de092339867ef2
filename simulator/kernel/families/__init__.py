"""A folder for each family of networks. Each declares a `Family`, and `graph.registry` lists it."""
