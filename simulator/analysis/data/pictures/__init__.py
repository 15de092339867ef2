"""From folders, idx files and tables of pixels, or a drawing, to patterns that are pictures."""
