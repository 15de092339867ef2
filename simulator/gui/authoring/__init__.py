"""The editor in which a teacher writes lessons and exercises, beside the workbench."""
