"""What the stage shows, apart from how it is drawn."""
