"""The models of skill, difficulty and clues, the constructor and the screenshot reader.

They run in child processes. The bot reaches them only through the requests in `models.api`.
"""

import os

# onnxruntime reports to its makers unless this is set before it loads. Every module that loads it is in this package.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
