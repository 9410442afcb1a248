"""Turn a file's bytes into lines of text."""

import re
from collections.abc import Iterator

from bot.errors import UserError
from models.api.files import encoding_of

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in. One that the user gives has to fit every byte."""
    taken = encoding or encoding_of(data)
    try:
        return data.decode(taken, "strict" if encoding else "replace").removeprefix("\ufeff"), taken
    except LookupError:
        raise UserError("That is not an encoding. Some are `utf-8`, `cp1252`, `mac-roman` and `cp1250`.") from None
    except ValueError:
        raise UserError(f"The file is not in {taken}. Try another encoding, or none.") from None


def is_binary(text: str) -> bool:
    head = text[:4096]
    return len(re.findall(r"[\x01-\x08\x0e-\x1a]", head)) > max(8, len(head) // 20)


def lines_of(text: str) -> Iterator[str]:
    """Lines with their ends, one at a time, because a list of them can take many times the text's memory."""
    return map(re.Match.group, _LINE.finditer(text))


def count_lines(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")
