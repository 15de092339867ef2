""".net files: a `reader` and a `writer`, and the parts of a file that both must know."""
