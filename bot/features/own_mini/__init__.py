"""The league's own daily Mini, which the bot makes and times."""

CLI_COMMANDS = ("play", "make", "admin")
