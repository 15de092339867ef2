"""The terminal commands. Results go to standard output; everything else to standard error."""
