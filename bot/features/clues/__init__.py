"""Clues on demand, from the clue bank and the clue writer, and the clue of the day."""

CLI_COMMANDS = ("clue", "train")
