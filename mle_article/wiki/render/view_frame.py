"""Sets generated views in the theme, whose template is filled just once, with blanks."""

import re
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from mle_article.wiki.urls import root_of

BLANKS = {name: f"@@{name}@@" for name in ("base_url", "title", "description", "body")}
_BLANK = re.compile(f"@@({'|'.join(BLANKS)})@@")


@dataclass(frozen=True)
class View:
    """A generated page, to be set in the theme's frame."""

    url: str
    title: str
    description: str
    body: str


def framed(view: View, frame: str) -> str:
    fillings = {
        "base_url": root_of(view.url).rstrip("/") or ".",
        "title": escape(view.title),
        "description": escape(view.description),
        "body": view.body,
    }
    parts = list(_split(frame))
    parts[1::2] = [fillings[name] for name in parts[1::2]]
    return "".join(parts)


@lru_cache(1)
def _split(frame: str) -> tuple[str, ...]:
    """HTML and the names of blanks, by turns."""
    return tuple(_BLANK.split(frame))
