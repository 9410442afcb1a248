"""The cost of making our own Minis, and of serving them."""
