"""The numbers behind the pictures of particular families."""
