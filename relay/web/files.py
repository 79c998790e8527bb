"""The pages, in a visitor's language, and the scripts, styles and fonts that they load."""

import html
import re
from functools import cache
from pathlib import Path

import assets
from assets.catalogues import catalogue, first_spoken
from relay.web.http import Request, Response

ASSETS = Path(assets.__file__).parent
PHRASE = re.compile(r"\[\[(.+?)\]\]")  # in a page, which is to be translated
# Not the system's table: Windows often has .js as plain text, which a browser refuses to run.
KINDS = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
FONT_LIFE = (("Cache-Control", "max-age=86400"),)


def language_of(request: Request) -> str:
    """Browsers list theirs in order of preference."""
    asked = request.headers.get("accept-language", "").lower()
    return first_spoken(re.findall(r"(?:^|,)\s*([a-z]+)", asked))


@cache
def page(name: str, language: str) -> Response:
    """The first in each language is slow, so call it in a thread."""
    translate = catalogue(language).translate
    source = (ASSETS / "web" / name).read_text("utf-8").replace('lang="en"', f'lang="{language}"')
    text = PHRASE.sub(lambda phrase: html.escape(translate(phrase[1])), source)
    return Response(text.encode(), "text/html; charset=utf-8")


@cache
def static() -> dict[str, Response]:
    """By path. Nothing else on the disk can be asked for."""
    found = {}
    for path in [*(ASSETS / "web").rglob("*"), *(ASSETS / "fonts").iterdir()]:
        if path.suffix in KINDS:
            response = Response(path.read_bytes(), KINDS[path.suffix])
            lasting = response._replace(headers=FONT_LIFE) if path.suffix == ".ttf" else response
            found[f"/{path.relative_to(ASSETS).as_posix()}"] = lasting
    return found
