"""The core league's commands. Each module has a Typer `app`, and is imported only when one of its commands is run."""

CORE_COMMANDS = {
    "operate": ("setup", "doctor", "run", "health", "backup", "restore"),
    "standings": ("leaderboard", "ratings", "stats", "versus", "puzzles", "records"),
    "admin": ("admin", "privacy", "status", "refit"),
    "backtest": ("backtest",),
}
