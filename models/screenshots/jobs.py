"""Answers the requests of `models.api.screenshots`."""

import io
import struct
import warnings

from PIL import Image, ImageOps

from models.api import OnProgress, Workspace
from models.api.screenshots import DAMAGED, MAX_BYTES, MAX_PIXELS, TOO_LARGE, Line, ReadImage, Refusal
from models.screenshots.ocr import LONGEST_SIDE, read_lines

# Pillow raises each of them for some damage.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError, struct.error)


def handle(request: ReadImage, workspace: Workspace, on_progress: OnProgress) -> list[Line] | Refusal:
    image = _decode(request.data)
    if isinstance(image, Refusal):
        return image
    return read_lines(_with_pale_text_darkened(image) if request.faint else image)


def _with_pale_text_darkened(image: Image.Image) -> Image.Image:
    """Dark on white, whatever the theme. The commonest shade is taken for the background."""
    grey = image.convert("L")
    counts = grey.histogram()
    background = counts.index(max(counts))
    return grey.point([round(255 * (1 - abs(shade - background) / 255) ** 4) for shade in range(256)]).convert("RGB")


def _upright(image: Image.Image) -> Image.Image:
    """Turned as its EXIF block says. A damaged block is ignored, since the pixels are still good."""
    image.load()
    try:
        return ImageOps.exif_transpose(image)
    except _DAMAGE:
        return image


def _decode(data: bytes) -> Image.Image | Refusal:
    """Upright, opaque and no larger than is of use. The size is checked before any pixel is decoded."""
    if len(data) > MAX_BYTES:
        return TOO_LARGE
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "AVIF"))
            if image.width * image.height > MAX_PIXELS:
                return TOO_LARGE
            if image.mode not in ("RGB", "RGBA", "L"):  # a palette cannot be scaled smoothly
                image = image.convert("RGBA")
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            image = _upright(image).convert("RGBA")
    except Image.DecompressionBombError:
        return TOO_LARGE
    except _DAMAGE:
        return DAMAGED
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
