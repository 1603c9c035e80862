"""A page as a Jupyter notebook, which runs from top to bottom in an empty folder."""

from __future__ import annotations

import base64
import io
import json
import mimetypes
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from mle_article.records import Picture
from mle_article.wiki.handouts import Imprint, Luggage
from mle_article.wiki.page import Code, Page
from mle_article.wiki.render.handouts import setup_cells
from mle_article.wiki.render.handouts.prose import Block, Folded, Prose
from mle_article.wiki.render.inputs import Fillings
from mle_article.wiki.tree import Element, Node

COLOURS = 64  # in a figure: enough for smooth edges, at a tenth of the weight

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_COLLAPSED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # the second is for Colab


@dataclass(frozen=True)
class _Cell:
    source: str
    is_code: bool = False
    is_collapsed: bool = False


def notebook(
    page: Page,
    fillings: Fillings,
    figures: Mapping[str, Picture],
    luggage: Luggage,
    imprint: Imprint,
) -> bytes:
    pictures = _Pictures(figures, luggage)
    prose = Prose(page, fillings, imprint, pictures.address)
    listings = [code for code in page.all(Code) if code.runs]
    blocks = list(prose.blocks(page.body.children))
    title = [x for x in blocks[:1] if isinstance(x, str) and x.startswith("# ")]
    opening = [*title, *map(str, prose.blocks([_about(page, listings, luggage, imprint)]))]
    cells = [
        _Cell("\n\n".join(opening)),
        _Cell(setup_cells.preamble(listings), is_code=True),
        *(_Cell(code, True, True) for code in setup_cells.carried(listings, luggage.data)),
        *_cells(blocks[len(title) :]),
    ]
    written = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": _KERNEL, "language_info": {"name": "python"}},
        "cells": [_as_json(cell, n, pictures) for n, cell in enumerate(cells, start=1)],
    }
    # Laid out as Jupyter saves it.
    return f"{json.dumps(written, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode()


def _as_json(cell: _Cell, number: int, pictures: _Pictures) -> dict[str, object]:
    fields: dict[str, object] = {
        "id": f"cell-{number}",
        "cell_type": "code" if cell.is_code else "markdown",
        "metadata": _COLLAPSED if cell.is_collapsed else {},
        "source": cell.source.splitlines(keepends=True),
    }
    if cell.is_code:
        fields |= {"execution_count": None, "outputs": []}
    elif attachments := pictures.attached_to(cell.source):
        fields["attachments"] = attachments
    return fields


def _about(page: Page, listings: list[Code], luggage: Luggage, imprint: Imprint) -> Element:
    words: list[Node] = [f"From {imprint.name}"]
    if address := imprint.address(page.url):
        words += [", ", Element("a", {"href": address}, (address,))]
    needs = ", ".join(setup_cells.packages(listings))
    words.append(f". Run the cells in order. They need {needs}.")
    if luggage.data:
        words.append(
            f" The notebook carries its data, and saves {', '.join(luggage.data)} beside it."
        )
    if luggage.withheld:
        words.append(f" The site does not publish {', '.join(luggage.withheld)}: supply your own.")
    return Element("p", {}, tuple(words))


def _cells(blocks: Iterable[Block]) -> Iterator[_Cell]:
    """One opens at each heading. A solution with a listing follows an empty cell to try in."""
    paragraphs: list[str] = []
    unseen: list[Code] = []  # in solutions, and not yet run

    def text() -> Iterator[_Cell]:
        if paragraphs:
            yield _Cell("\n\n".join(paragraphs))
            paragraphs.clear()

    for block in blocks:
        if isinstance(block, Code):
            yield from text()
            if setup_cells.builds_on(block, unseen):
                yield _Cell(setup_cells.silently(unseen), is_code=True, is_collapsed=True)
                unseen.clear()
            yield _Cell(block.text, is_code=True)
        elif isinstance(block, Folded):
            if block.listings:
                yield from text()
                yield _Cell("# Your turn.", is_code=True)
            unseen += block.listings
            paragraphs.append(block.markdown)
        else:
            is_lone_heading = len(paragraphs) == 1 and paragraphs[0].startswith("#")
            if block.startswith(("#", "**Exercise")) and not is_lone_heading:
                yield from text()
            paragraphs.append(block)
    yield from text()


class _Pictures:
    """Those that a page shows, each as an attachment to its cell."""

    def __init__(self, figures: Mapping[str, Picture], luggage: Luggage) -> None:
        self._figures, self._luggage = figures, luggage
        self._attachments: dict[str, dict[str, str]] = {}

    def address(self, written: str) -> str:
        if written.startswith("figure:"):
            png = self._figures[written.removeprefix("figure:")][".png"]
            kind, content = "image/png", _lighter(png)
        elif written in self._luggage.pictures:
            kind = mimetypes.guess_type(urlsplit(written).path)[0] or "image/png"
            content = self._luggage.pictures[written]
        else:
            return written
        encoded = base64.b64encode(content).decode()
        if kind == "image/svg+xml":  # which JupyterLab refuses as an attachment
            return f"data:{kind};base64,{encoded}"
        name = f"picture-{len(self._attachments) + 1}.{kind.partition('/')[2]}"
        self._attachments[name] = {kind: encoded}
        return f"attachment:{name}"

    def attached_to(self, markdown: str) -> dict[str, dict[str, str]]:
        names = re.findall(r"\]\(attachment:([^()]+)\)", markdown)
        return {name: self._attachments[name] for name in names if name in self._attachments}


def _lighter(png: bytes) -> bytes:
    """A figure for slides, at half the size, which is about the size that a page shows."""
    from PIL import Image

    halved = Image.open(io.BytesIO(png)).convert("RGB").reduce(2)
    saved = io.BytesIO()
    halved.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(saved, "png")
    return saved.getvalue()
