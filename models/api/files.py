"""What every reader of users' files shares, in the bot and in the models: bytes to text, and opening a zip."""

import zipfile
import zlib
from typing import IO

# Unicode, and what spreadsheets save as "CSV" on Windows and on a Mac. A longer list makes the guess worse.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1250", "cp1251", "cp932"),
)
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
# What zipfile and gzip raise for a damaged file, besides OSError.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError)


def encoding_of(data: bytes) -> str:
    """The name of the codec that these bytes are most likely in. With few accents to go by, it can be wrong.

    Lines that end in a bare carriage return count toward Mac Roman, since only programs for the Mac write them.
    """
    import chardet  # late, since most processes read no file

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    # None is for bytes that are no text, which each reader refuses in its own words.
    return "utf-8" if found is None or found == "ascii" else found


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
