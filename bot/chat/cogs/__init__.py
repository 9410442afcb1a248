"""The core league's commands and listeners. Each module declares its EXTENSION."""
