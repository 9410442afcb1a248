"""The day's scoreboard: one message for all the games, which is edited as results come in."""
