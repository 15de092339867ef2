"""The dockable panels and the pictures in them."""
