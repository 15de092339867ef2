"""From a grid of cells to a table: where it lies, its header, and what its columns hold."""
