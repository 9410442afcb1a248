"""The page's static files, read and compressed once."""

import gzip
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def page_routes() -> list[web.RouteDef]:
    """A link that has lost its `#` asks for an unknown file. It gets the page, which says what to do."""
    index = PAGE / "index.html"
    files = [web.get(f"/{path.name}", _file(path)) for path in PAGE.iterdir() if path.suffix in _TYPES]
    return [web.get("/", _file(index)), *files, web.get("/{unknown}", _file(index, status=404))]


def _file(path: Path, status: int = 200) -> Handler:
    plain = path.read_bytes()
    compressed = gzip.compress(plain)

    async def handle(request: web.Request) -> web.Response:
        response = web.Response(body=plain, status=status, content_type=_TYPES[path.suffix], charset="utf-8")
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body, response.headers["Content-Encoding"] = compressed, "gzip"
        return response

    return handle
