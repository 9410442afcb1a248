"""Reading a group's past times from files, such as spreadsheets, JSON and chat exports, and writing the export."""

from bot.history.export import write_history
from bot.history.limits import FILE_LIMITS, UPLOAD_LIMITS, Limits
from bot.history.reader import read_history
from bot.history.reading import Options, Reading, Row, Skipped

__all__ = [
    "FILE_LIMITS",
    "UPLOAD_LIMITS",
    "Limits",
    "Options",
    "Reading",
    "Row",
    "Skipped",
    "read_history",
    "write_history",
]
