"""RapidOCR's two networks: one finds the boxes that hold text, and the other reads each box."""

import math
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from models.api.screenshots import Line

LONGEST_SIDE = 1920  # of the image from which boxes are cut
_SEARCH_SIDE = 960  # of the copy in which they are found
_SEARCH_PIXELS = 550_000  # the most pixels in that copy, which decides the peak of memory
_MOST_ENLARGED = 2
_MOST_BOXES = 64  # the tallest are read, which bounds the cost of a page of small print
_WIDEST_BOX = 40  # times its height
_NUMBER = re.compile(r"\d(?:[\d:]*\d)?")

_FOLDER = Path(str(files("rapidocr"))) / "models"
# They come in RapidOCR's wheel. It would download any whose path it was not given.
NETWORKS = {"Det": _FOLDER / "PP-OCRv6_det_small.onnx", "Rec": _FOLDER / "PP-OCRv6_rec_small.onnx"}

Box = NDArray[np.float64]  # four corners as (x, y), clockwise from the top left


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            **{f"{name}.model_path": str(path) for name, path in NETWORKS.items()},
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Global.use_preprocess_img": False,
            "Det.limit_type": "max",
            "Det.limit_side_len": _SEARCH_SIDE,
            "Rec.rec_img_shape": [3, 48, 128],  # each box is padded to this width, at a cost in proportion
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )


def read_lines(image: Image.Image) -> list[Line]:
    """The lines of text, from the top. Lone characters are left out, as most are icons or the letters in a grid."""
    boxes = [box for box in _find_boxes(image) if 1.15 < _size(box)[0] / _size(box)[1] < _WIDEST_BOX]
    boxes = sorted(boxes, key=lambda box: -_size(box)[1])[:_MOST_BOXES]
    upright = _untilting(boxes) / image.height
    lines = []
    for box in boxes:
        text, confidence = _read_box(image, box)
        # A misread digit is seldom misread alike in a box with another margin and shape.
        if (numbers := _NUMBER.findall(text)) and numbers != _NUMBER.findall(_read_box(image, _wider(box), 1.25)[0]):
            confidence = 0.0
        if text:
            (x, y), (width, height) = (upright @ box.mean(axis=0)).tolist(), _size(box)
            lines.append(Line(text, confidence, x, y, width / image.height, height / image.height))
    return sorted(lines, key=lambda line: line.y)


def _find_boxes(image: Image.Image) -> list[Box]:
    scale = min(_SEARCH_SIDE / max(image.size), math.sqrt(_SEARCH_PIXELS / math.prod(image.size)), _MOST_ENLARGED)
    size = np.maximum(np.round(np.multiply(image.size, scale) / 32), 1).astype(int) * 32  # as the network needs
    found = _engine()(image.resize(tuple(size.tolist())), use_det=True, use_rec=False)
    return [] if found.boxes is None else list(found.boxes * np.divide(image.size, size))


def _size(box: Box) -> tuple[float, float]:
    return math.dist(box[0], box[1]), max(math.dist(box[0], box[3]), 1)


def _untilting(boxes: list[Box]) -> NDArray[np.float64]:
    """The rotation that makes the text level. Long boxes decide it, since a short one's angle is mostly noise."""
    edges = np.array([box[1] - box[0] for box in boxes] or [(1, 0)])
    angles = np.arctan2(edges[:, 1], edges[:, 0])
    angle = np.quantile(angles, 0.5, weights=(edges**2).sum(axis=1), method="inverted_cdf")
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])


def _wider(box: Box) -> Box:
    width, height = _size(box)
    along, down = (box[1] - box[0]) / width * 0.3 * height, (box[3] - box[0]) * 0.08
    margins: Box = np.array([-along - down, along - down, along + down, down - along])
    return box + margins


def _read_box(image: Image.Image, box: Box, stretch: float = 1) -> tuple[str, float]:
    width, height = _size(box)
    scale = max(48 / height, 1)  # small print is enlarged here, more smoothly than the engine would
    size = round(width * scale * stretch), round(height * scale)
    corners = box[[0, 3, 2, 1]].ravel().tolist()
    cut = image.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor="white")
    read = _engine()(cut, use_det=False, use_rec=True, return_word_box=True)
    if not read.txts or not read.txts[0].strip():
        return "", 0.0
    text, chances = read.txts[0], read.word_results[0].confs
    return text.strip(), float(min((p for mark, p in zip(text, chances, strict=False) if mark.isalnum()), default=0))
