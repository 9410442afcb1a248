"""A Discord role for the latest winner."""
