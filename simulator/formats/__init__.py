"""Reading and writing files. `files` is the way in; the other modules work on text."""
