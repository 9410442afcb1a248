"""Pretrained models: fetched from the Hugging Face hub at set-up, or read from a folder that the user names."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors import SafetensorError, safe_open

from models.api import ModelError, OnProgress, Progress

# The commits that the shipped weights were tuned on. Any other model that an operator names comes from its main branch.
_REVISIONS = {
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


@dataclass(frozen=True)
class Pretrained:
    name: str  # a name on the hub, or a folder
    cache: Path
    files: tuple[str, ...] = ("config.json", "tokenizer.json", "model.safetensors")

    def locate(self) -> Path:
        """The folder that holds the files. This never touches the network."""
        if missing := self._missing():
            if self._is_users_folder():
                raise ModelError(f"The model folder {self.name} lacks {', '.join(missing)}.")
            raise ModelError(f"The pretrained model {self.name} is not installed. Run `fiveby setup`.")
        return self._folder()

    def fetch(self, on_progress: OnProgress) -> Path:
        """Download the files that are missing or cut short. Each appears whole or not at all."""
        if not self._is_users_folder():
            missing = self._missing()
            for done, file in enumerate(missing):
                on_progress(Progress(f"Downloading {self.name}", done, len(missing)))
                self._download(file)
        return self.locate()

    def _is_users_folder(self) -> bool:
        return self.name.startswith((".", "~")) or Path(self.name).is_absolute() or Path(self.name).is_dir()

    def _folder(self) -> Path:
        if self._is_users_folder():
            return Path(self.name).expanduser()
        return self.cache / "pretrained" / self.name.replace("/", "--")

    def _missing(self) -> list[str]:
        return [file for file in self.files if not is_whole(self._folder() / file)]

    def _download(self, file: str) -> None:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.utils.tqdm import disable_progress_bars

        disable_progress_bars()
        target = self._folder() / file
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".download-") as scratch:
            try:
                fetched = hf_hub_download(self.name, file, revision=_REVISIONS.get(self.name), local_dir=scratch)
            except Exception as error:  # the hub's client passes on whatever its HTTP library raises
                cause = str(error).strip().partition("\n")[0]
                raise ModelError(
                    f"Could not download {file} of {self.name} from the model hub ({cause}). "
                    "Run `fiveby setup` again, or name a folder that holds the model."
                ) from error
            Path(fetched).replace(target)


def is_whole(path: Path) -> bool:
    """Whether a model's file is there and can be parsed. For weights, only the header and the size are read."""
    try:
        stat = path.stat()
    except OSError:
        return False
    return _can_be_parsed(path, stat.st_mtime_ns, stat.st_size)


@cache
def _can_be_parsed(path: Path, _modified: int, _size: int) -> bool:
    try:
        if path.suffix == ".safetensors":
            with safe_open(path, "numpy"):
                pass
        elif path.suffix == ".json":
            json.loads(path.read_bytes())
    except (OSError, ValueError, SafetensorError):
        return False
    return path.is_file()
