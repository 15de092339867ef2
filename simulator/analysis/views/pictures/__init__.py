"""What networks do with pictures: code them, and be fooled by them."""
