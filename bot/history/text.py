"""Turn a file's bytes into lines of text."""

import re
from collections.abc import Iterator

from bot.errors import UserError
from bot.history.reading import NoTimesError, option
from models.api import files

NOT_TEXT = "The file is not text. Import CSV, TSV, xlsx, JSON or a chat's export."
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")


def decode(data: bytes, encoding: str | None) -> files.Decoded:
    try:
        return files.decode(data, encoding)
    except files.EncodingError as error:
        if not encoding and is_binary(data[:4096].decode("latin-1")):
            raise NoTimesError(NOT_TEXT) from None
        advice = f"Save it as UTF-8, or name its encoding, as in {option('encoding', 'cp1252')}."
        raise UserError(f"The file {error}. {advice}") from None


def is_binary(text: str) -> bool:
    head = text[:4096]
    return len(re.findall(r"[\x01-\x08\x0e-\x1a]", head)) > max(8, len(head) // 20)


def lines_of(text: str) -> Iterator[str]:
    """Lines with their ends, one at a time, because a list of them can take many times the text's memory."""
    return map(re.Match.group, _LINE.finditer(text))


def count_lines(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")
