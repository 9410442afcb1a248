"""Where a pretrained model's graphs are kept, and the program that makes them."""

from functools import partial
from pathlib import Path

from models.lexicon.hub import Pretrained
from models.runtime.prepared import Prepared, code, run_program, version_of

_SAMPLE = 1 << 17  # bytes


def conversion(model: Pretrained, program: str, *definitions: str) -> Prepared:
    """`program` is the module of `models` that converts it, and `definitions` are those whose code it traces.

    The graphs are made again when any of those changes, or when onnxruntime does, since it has optimised them.
    """
    import onnxruntime

    folder = model.locate()
    kind = version_of(folder / "config.json", _ends_of(folder / "model.safetensors"))
    version = version_of(*code(program, "runtime.export", *definitions), onnxruntime.__version__)
    return Prepared(model.cache / "converted" / kind / version, partial(run_program, f"models.{program}", folder))


def _ends_of(path: Path) -> bytes:
    """These tell one model's weights from another's, without the cost of reading them all."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE)
        file.seek(-len(start), 2)
        return start + file.read()
