"""The features, each a folder on top of the core league. This list is the only place outside them that names them.

`bot.discovery` says what the core looks for in a feature's folder.
"""

FEATURES = (
    "own_mini",
    "importing",
    "screenshots",
    "wordle_app",
    "scoreboard",
    "reports",
    "year",
    "reminder",
    "winner_role",
    "options",
    "quiz",
    "clues",
    "difficulty",
    "demo",
)
