"""Judging how hard a clue or a puzzle is, and solving clues."""

CLI_COMMANDS = ("difficulty", "solve", "rate", "corpus", "train")
