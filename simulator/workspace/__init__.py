"""What is open and what has been done with it. The window shows this and holds no state itself."""
