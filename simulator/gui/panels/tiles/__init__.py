"""The network with each unit drawn as a tile of what it computes."""
