""".pat files, and the stream of values that .res files have too."""
