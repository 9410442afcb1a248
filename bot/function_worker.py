"""The child process that runs the bot's own slow functions, such as drawing a chart or reading a file.

In a thread they would hold the interpreter's lock, and so stall the event loop.
"""

import gc
from collections.abc import Callable

from bot.errors import UserError
from models.api.wire import serve


def answer(call: Callable[[], object], *_: object) -> object:
    result = call()
    # A chart's figure holds megabytes in cycles of references, and a dozen would pile up before Python collected them.
    gc.collect()
    gc.freeze()  # so that the next collection need not look through the libraries again
    return result


if __name__ == "__main__":
    serve(answer, UserError)
