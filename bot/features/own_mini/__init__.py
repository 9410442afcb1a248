"""The league's own daily Mini, which the bot makes and times, and one-off puzzles that are played the same way."""

CLI_COMMANDS = ("play", "make", "flags", "admin")
