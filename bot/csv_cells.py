"""Users' text in the cells of a CSV file."""

import re

# Spreadsheets that split at semicolons or tabs also start a cell after those.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_NEEDS_GUARD = re.compile(_CELL_START + r"""(?=[\s=+\-@＝＋－＠'"])""")
_GUARD = re.compile(_CELL_START + "'")


def csv_field(name: str) -> str:
    """Users' text as a cell that no spreadsheet takes for a formula."""
    # Not csv.writer, which before Python 3.13 leaves a carriage return unquoted when lines end in "\n".
    guarded = _NEEDS_GUARD.sub("'", name)
    return '"' + guarded.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', guarded) else guarded


def unguarded(cell: str) -> str:
    """Undo `csv_field`: remove the apostrophes that stop a spreadsheet from running a name as a formula."""
    return _GUARD.sub("", cell)
