"""A feature's tests use the same fixtures as those of the core's front ends."""

from tests.chat.conftest import no_fits, server
from tests.cli.conftest import fiveby

__all__ = ["fiveby", "no_fits", "server"]
