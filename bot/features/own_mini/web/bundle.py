"""The page, put together from its files when the server starts, so that a browser gets all of it in one request."""

import gzip
import hashlib
import re
from base64 import b64encode
from pathlib import Path

from aiohttp import web

SOURCES = Path(__file__).with_name("page")
_SCRIPT = re.compile(r'<script (type="module" )?src="([\w.-]+)"></script>')
_STYLE = re.compile(r'<link rel="stylesheet" href="([\w.-]+)">')
_IMAGE = re.compile(r'"([\w-]+\.svg)"')
# The only forms of import and export that the page's modules may use.
_IMPORT = re.compile(r'^import (\{[\w$, ]+\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|class|function) ([\w$]+))", re.MULTILINE)


class Page:
    def __init__(self) -> None:
        self._hashes = {"script": "", "style": ""}
        html = _IMAGE.sub(lambda found: f'"data:image/svg+xml;base64,{_base64(_read(found[1]))}"', _read("index.html"))
        html = _STYLE.sub(lambda found: self._inline("style", "", _read(found[1])), html)
        html = _SCRIPT.sub(self._inline_script, html)
        self._plain = html.encode()
        self._compressed = gzip.compress(self._plain)

    @property
    def policy(self) -> str:
        """It allows the page's own script and style, by their hashes, and no others."""
        return (
            f"default-src 'none'; script-src{self._hashes['script']}; style-src{self._hashes['style']}; "
            "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            "require-trusted-types-for 'script'"
        )

    def routes(self) -> list[web.RouteDef]:
        """A link that has lost its `#` asks for an unknown file. It gets the page, which says what to do."""
        return [web.get("/", self._handle), web.get("/{unknown}", self._handle)]

    async def _handle(self, request: web.Request) -> web.Response:
        status = 404 if "unknown" in request.match_info else 200
        response = web.Response(body=self._plain, status=status, content_type="text/html", charset="utf-8")
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body, response.headers["Content-Encoding"] = self._compressed, "gzip"
        return response

    def _inline_script(self, found: re.Match[str]) -> str:
        is_module, name = found.groups()
        return (
            self._inline("script", ' type="module"', _bundle(name))
            if is_module
            else self._inline("script", "", _read(name))
        )

    def _inline(self, tag: str, attributes: str, text: str) -> str:
        self._hashes[tag] += f" 'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
        return f"<{tag}{attributes}>{text}</{tag}>"


def _bundle(main: str) -> str:
    """One script with a module and all that it imports, each after those that it needs and in a scope of its own."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = _read(name)
        for _, needed in _IMPORT.findall(source):
            if needed not in modules:
                add(needed)
        exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'

    add(main)
    return "const modules = {};\n" + "".join(modules.values())


def _read(name: str) -> str:
    return (SOURCES / name).read_text(encoding="utf-8")


def _base64(text: str) -> str:
    return b64encode(text.encode()).decode()
