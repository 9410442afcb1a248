"""The year in review, of a league or of one member, as a picture to share."""

CLI_COMMANDS = ("year",)
