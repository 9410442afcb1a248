"""The daily reminder of who has yet to play."""
