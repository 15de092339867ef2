"""The window. Widgets show the session and send it commands; they compute nothing."""
