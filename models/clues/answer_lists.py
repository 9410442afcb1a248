"""A file of answers, one on each line."""

from pathlib import Path

from models.api import ModelError
from models.api.files import ENCODING_ADVICE, EncodingError, decode

MAX_BYTES = 1_000_000
MAX_ANSWERS = 10_000


def read_answers(path: Path, encoding: str | None = None) -> list[str]:
    """The lines that are not blank, as typed."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ModelError(f"{path.name} is over the limit of {MAX_BYTES:,} bytes for a list of answers.")
    try:
        text = decode(data, encoding).text
    except EncodingError as error:
        raise ModelError(f"{path.name} is not plain text: it {error}. {ENCODING_ADVICE}") from None
    if "\0" in text:
        raise ModelError(f"{path.name} is not plain text. Save it as UTF-8, with one answer on each line.")
    # A spreadsheet saves a one-column list with its empty cells' separators.
    answers = [answer for line in text.splitlines() if (answer := line.strip().strip(",;").strip())]
    if len(answers) > MAX_ANSWERS:
        raise ModelError(f"{path.name} has over {MAX_ANSWERS:,} answers. Split it.")
    if table_row := next((answer for answer in answers if "\t" in answer), None):
        raise ModelError(f"{path.name} has several columns ({table_row[:40]!r}). Put one answer on each line.")
    return answers
