"""Writing lessons and exercises: the draft, what the teacher did, and rehearsing the result."""
