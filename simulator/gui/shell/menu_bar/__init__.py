"""The menu bar, and those of its menus that list what is bundled."""
