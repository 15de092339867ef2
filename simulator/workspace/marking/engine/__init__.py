"""How one hand-in is examined, and how a class is searched for copies. See docs/flags.md."""
