"""What every reader of users' files shares, in the bot and in the models: bytes to text, and opening a zip."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

# Unicode, and what spreadsheets save as "CSV" on Windows and on a Mac. A longer list makes the guess worse.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1250", "cp1251", "cp932"),
)
# A small accented letter inside a word, as Windows writes it. In Mac Roman these bytes are capitals and symbols.
_WINDOWS_LETTER = re.compile(rb"[a-z][\xe0-\xff]|[A-Z][\xe0-\xff][a-z]")
ENCODING_ADVICE = "Save it as UTF-8, or name its encoding on the command line, as in `--encoding cp1252`."
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
# What zipfile and gzip raise for a damaged file, besides OSError.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError)


class EncodingError(Exception):
    """Why bytes cannot be made text, in words that follow the file's name: "is not text in utf-8"."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def encoding_of(data: bytes) -> str:
    """The name of the codec that these bytes are most likely in. With few accents to go by, it can be wrong."""
    import chardet  # late, since most processes read no file

    # chardet takes lines that end in a bare carriage return for Mac Roman, whatever their letters show.
    ruled_out = ["mac-roman"] if b"\n" not in data and _WINDOWS_LETTER.search(data) else []
    candidates = [encoding for encoding in _ENCODINGS if encoding not in ruled_out]
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=candidates, compat_names=False)["encoding"]
    # ASCII may be only the start of a file. None is for bytes that are no text, which each reader refuses.
    return "utf-8" if found is None or found == "ascii" else found


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text without its byte-order mark, in the given encoding or else the likeliest. Every byte has to fit."""
    encoding = encoding or encoding_of(data)
    with decoding(encoding):
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)


@contextmanager
def decoding(encoding: str) -> Iterator[None]:
    """Turn a codec's failures into EncodingError."""
    try:
        yield
    except LookupError:
        raise EncodingError(f"cannot be read as {encoding[:40]!r}, which is not an encoding") from None
    except ValueError:
        raise EncodingError(f"is not text in {encoding}") from None


class ZipRefusedError(Exception):
    """Why a zip cannot be opened, in words that follow the file's name: "is locked with a password"."""


class Zip:
    """A zip whose files can be opened safely: none unpacks to more than the size that it states."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file)
        self.sizes = {
            member.filename: member.file_size
            for member in self._zip.infolist()
            # macOS adds a hidden twin of each file, in a folder of its own.
            if not member.is_dir() and not member.filename.startswith("__MACOSX/")
        }

    def open(self, name: str) -> IO[bytes]:
        member = self._zip.getinfo(name)
        if member.flag_bits & 1:
            raise ZipRefusedError("is locked with a password. Save it without one")
        # zipfile cannot bound what the other methods unpack to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ZipRefusedError("uses an unusual compression method. Unpack it, and give what is inside")
        return self._zip.open(member)
