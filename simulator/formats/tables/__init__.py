"""Tables as people save them. `opening` is the way in."""
