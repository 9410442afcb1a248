"""An image in, lines of text out."""
