"""Importing a group's past times from files, and exporting them. `bot.history` reads and writes the files."""

CLI_COMMANDS = ("import", "export")
