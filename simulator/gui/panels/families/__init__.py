"""Views of particular families of network."""
