"""`/admin options`, the one command that switches the other features on and off."""

CLI_COMMANDS = ("admin",)
