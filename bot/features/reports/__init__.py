"""The daily report, and the weekly and monthly recaps."""

CLI_COMMANDS = ("report", "recap")
