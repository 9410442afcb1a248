"""Unpacking zip and gzip files within the size limits, even if they misstate their sizes."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import UserError
from bot.history.limits import MB, Meter
from models.api import files

ZIP_MAGIC = files.ZIP_MAGIC
GZIP_MAGIC = b"\x1f\x8b"


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except files.ZipRefusedError as error:
        raise UserError(f"The file {error}.") from None
    except (*files.DAMAGE, OSError, ValueError) as error:
        raise UserError("The file is damaged or cut short. Save or download it again.") from error


def gunzip(data: bytes, meter: Meter) -> bytes:
    with _damage_reported(), gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        unpacked = bytearray()
        while chunk := file.read(MB):
            meter.use("unpacked", len(chunk))
            unpacked += chunk
        return bytes(unpacked)


class Archive:
    """A zip file in memory."""

    def __init__(self, data: bytes, meter: Meter) -> None:
        # Counted first, because zipfile builds an object for every entry of the directory.
        meter.use("parts", data.count(b"PK\x01\x02"))
        self.data, self._meter = data, meter
        with _damage_reported():
            self._zip = files.Zip(io.BytesIO(data))
        self.names = self._zip.sizes.keys()

    def read(self, name: str) -> bytes:
        size = self._zip.sizes[name]
        with _damage_reported(), self._zip.open(name) as file:
            self._meter.use("unpacked", size)
            return file.read(size)
