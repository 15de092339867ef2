"""Networks that recall or learn in a way of their own."""
