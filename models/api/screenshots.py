"""Reading the text in an image."""

from dataclasses import dataclass, field
from typing import NamedTuple

from models.api import Request

MAX_BYTES = 20 << 20
MAX_PIXELS = 30_000_000


class Line(NamedTuple):
    """A run of text. Its place is that of its centre, in heights of the image, with any tilt taken out."""

    text: str
    confidence: float  # in its least certain letter or digit; 0 if a second look saw other digits
    x: float
    y: float
    width: float
    height: float


class Refusal(NamedTuple):
    """The image itself is at fault, so trying again is of no use."""

    reason: str


TOO_LARGE = Refusal(
    f"That image is over {MAX_BYTES >> 20} MB or {MAX_PIXELS // 10**6} megapixels, so I did not read it."
)
DAMAGED = Refusal("That image is damaged, or is not a PNG, JPEG, WebP or AVIF, so I could not read it.")
# The usual decoder for HEIC comes with GPL code.
HEIC = Refusal("I cannot read HEIC images. If that one shows your time, type the time, or post it as a PNG or JPEG.")


@dataclass(frozen=True)
class ReadImage(Request[list[Line] | Refusal]):
    """The lines, from the top."""

    data: bytes = field(repr=False)
    faint: bool = False  # bring out pale text, at some cost to the rest
