"""Says where to get the files that an exercise uses, since paper has no links to follow."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote

from mle_article.wiki.handouts import Imprint
from mle_article.wiki.page import Code, Page
from mle_article.wiki.references import named
from mle_article.wiki.spoilers import without_spoilers
from mle_article.wiki.tree import Element, Node, as_html


@dataclass(frozen=True)
class DataFiles:
    read: Mapping[str, str]  # the path in the site of each that the page's listings name
    imprint: Imprint

    def notes(self, page: Page, box: Element) -> list[Node]:
        """A line for each. One that the question does not use is for the solutions alone."""
        asked = self._used(page, without_spoilers(box))
        return [
            self._note(page, path, "data-file" if path in asked else "data-file worked")
            for path in self._used(page, box)
        ]

    def _used(self, page: Page, box: Element) -> list[str]:
        code = "\n".join(piece.text for piece in page.pieces(box.text()) if isinstance(piece, Code))
        linked = {f"downloads/{name}" for name in named(box, "download")}
        return sorted(linked | {path for name, path in self.read.items() if name in code})

    def _note(self, page: Page, path: str, kind: str) -> Node:
        """As finished HTML, since the link is not among those that the page was read with."""
        url = quote(path)
        address = self.imprint.address(url) or f"{path}, on the site"
        link = Element("a", {"href": page.root + url}, (address,))
        return as_html([Element("p", {"class": kind}, ("Data: ", link))])
