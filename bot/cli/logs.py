"""The running bot's log, on standard error."""

import logging

from bot.config import Settings


class _WithoutSecret(logging.Formatter):
    """Hides the Discord token. No message of ours holds it, but a library's traceback might."""

    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._secret, "[token]") if self._secret else line


def start_logging(settings: Settings) -> None:
    """Only our own loggers follow the chosen level: discord.py's debug lines would quote members' messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutSecret(settings.discord_token.get_secret_value() if settings.discord_token else ""))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.fiveby_log_level)
