"""`fiveby demo`: a tour of the bot, on a simulated league."""

CLI_COMMANDS = ("demo",)
