"""Settings, from the environment or a `.env` file in the working folder."""

import re
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import UserError
from models.api import ClueEndpoint, Workspace
from models.api.files import encoding_of

ENV_FILE = Path(".env")
LOOPBACK = "127.0.0.1"


class Settings(BaseSettings):
    """Each field is set by the variable of the same name in capitals."""

    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, str_strip_whitespace=True)

    discord_token: SecretStr | None = None
    discord_api_base: str | None = None
    discord_gateway_url: str | None = None
    fiveby_home: Path = Field(default_factory=lambda: user_data_path("fiveby"))
    fiveby_cache: Path = Field(default_factory=lambda: user_cache_path("fiveby"))
    fiveby_message_content: bool = True
    fiveby_privacy_url: str | None = Field(default=None, max_length=300)
    fiveby_public_url: str | None = Field(default=None, max_length=300)
    fiveby_web_host: str = LOOPBACK
    fiveby_web_port: int = Field(default=8055, ge=1, le=65535)
    fiveby_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    fiveby_clue_models: bool = True
    fiveby_memory_mb: int | None = Field(default=None, ge=300)
    fiveby_wordnet: Path | None = None
    fiveby_base_model: str | None = None
    fiveby_encoder_model: str | None = None
    fiveby_clue_api_base: str | None = Field(default=None, pattern=r"^https?://\S+$")
    fiveby_clue_api_model: str | None = Field(default=None, validate_default=True)
    fiveby_clue_api_key: SecretStr | None = None
    cmdstan: Path | None = None

    @field_validator("fiveby_home", "fiveby_cache", "fiveby_wordnet", "cmdstan")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().absolute()

    @field_validator("fiveby_log_level", mode="before")
    @classmethod
    def _in_capitals(cls, level: str) -> str:
        return level.upper()

    @field_validator("fiveby_public_url")
    @classmethod
    def _fit_for_links(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[^\s/?#@]+[^\s?#]*", url):
            raise ValueError("give an address such as https://mini.example.com, with no ? or #")
        return url

    @field_validator("fiveby_clue_api_model")
    @classmethod
    def _set_with_its_server(cls, model: str | None, info: ValidationInfo) -> str | None:
        if "fiveby_clue_api_base" in info.data and bool(model) != bool(info.data["fiveby_clue_api_base"]):
            raise ValueError("set both this and FIVEBY_CLUE_API_BASE, or neither")
        return model

    @property
    def megabytes(self) -> int:
        """What all the bot's processes together aim to stay within."""
        return self.fiveby_memory_mb or (900 if self.fiveby_clue_models else 450)

    @property
    def workspace(self) -> Workspace:
        base, model, key = self.fiveby_clue_api_base, self.fiveby_clue_api_model, self.fiveby_clue_api_key
        return Workspace(
            home=self.fiveby_home,
            cache=self.fiveby_cache,
            cmdstan=self.cmdstan,
            clue_models=self.fiveby_clue_models,
            wordnet=self.fiveby_wordnet,
            base_model=self.fiveby_base_model,
            encoder_model=self.fiveby_encoder_model,
            clue_endpoint=ClueEndpoint(base, model, key.get_secret_value() if key else None)
            if base and model
            else None,
        )


def load_settings() -> Settings:
    try:
        return Settings(_env_file=ENV_FILE, _env_file_encoding=_env_file_encoding())
    except ValidationError as error:
        # The values stay out of the message: one of them may be the token.
        faults = (f"{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise UserError(f"A setting is wrong. {'; '.join(faults)}.") from None
    except UnicodeError:
        raise UserError("The .env file cannot be read. Save it as UTF-8.") from None


def _env_file_encoding() -> str:
    """The .env file may not be plain UTF-8: Notepad adds a byte-order mark, and PowerShell's `>` writes UTF-16.

    An ASCII file skips the encoding detector, whose tables would otherwise stay in the bot's memory.
    """
    data = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    return "ascii" if data.isascii() else encoding_of(data)
