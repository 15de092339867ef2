"""What several commands use: groups of options, reading input, and reporting."""
