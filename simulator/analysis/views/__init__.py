"""The numbers behind the pictures of any network."""
