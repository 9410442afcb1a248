"""Read uploads in a process whose memory and processor time are capped, and print what became of each."""

import json
import resource
import sys
from pathlib import Path

import openpyxl  # noqa: F401
import psutil

from bot.errors import UserError
from bot.history import UPLOAD_LIMITS, read_history
from models.api.files import encoding_of
from tests.history.samples import OF_THE_MINI


def outcome(path):
    try:
        return f"{len(read_history((path.name, path.read_bytes()), OF_THE_MINI, UPLOAD_LIMITS).rows)} times"
    except UserError as error:
        return str(error)
    except MemoryError:
        return "out of memory"


if __name__ == "__main__":
    folder, megabytes, seconds = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    encoding_of(b"The cap is on what a file costs, so the libraries and their tables are loaded first.")
    memory = psutil.Process().memory_info().vms + (megabytes << 20)
    resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    json.dump({path.name: outcome(path) for path in folder.iterdir()}, sys.stdout)
