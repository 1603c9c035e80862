"""The picture that goes with a link to a page, where the link is shared."""

from __future__ import annotations

from dataclasses import dataclass
from textwrap import shorten

from mle_article.wiki.references import shown_figure
from mle_article.wiki.render.inline import Inline
from mle_article.wiki.site import figure_path
from mle_article.wiki.spoilers import without_spoilers

LONGEST_ALT = 420  # characters, as Twitter's cards allow


@dataclass(frozen=True)
class LinkImage:
    url: str  # from the site's root
    width: int
    height: int
    alt: str


def link_image(inline: Inline) -> LinkImage | None:
    """The page's first computed figure that gives no answer away."""
    for element in without_spoilers(inline.page.body).walk("figure"):
        if figure := shown_figure(element):
            width, height = inline.fillings.figures[figure.name].png_size
            alt = shorten(inline.plain(figure.image.get("alt")), LONGEST_ALT, placeholder="…")
            return LinkImage(figure_path(figure.name, ".png"), width, height, alt)
    return None
