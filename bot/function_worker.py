"""The child process that runs the bot's own slow functions, such as drawing a chart or reading a file.

In a thread they would hold the interpreter's lock, and so stall the event loop.
"""

from bot.errors import UserError
from models.api.wire import serve

if __name__ == "__main__":
    serve(lambda call, _workspace, _on_progress: call(), UserError)
