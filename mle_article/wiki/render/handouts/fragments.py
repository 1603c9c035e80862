"""One page as it stands in a chapter, on an exercise sheet and on a sheet of solutions.

The page is rendered once, as it is for the screen, and the three are cut from that. Addresses and
the numbers of exercises depend on the view, and so are left as gaps.
"""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass, replace
from html import unescape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mle_article.wiki.addresses import from_the_root
from mle_article.wiki.page import Page
from mle_article.wiki.references import addresses_in
from mle_article.wiki.render.body import Body
from mle_article.wiki.render.handouts.data_files import DataFiles
from mle_article.wiki.render.handouts.paper import for_paper
from mle_article.wiki.render.handouts.sheet import cited, sheet
from mle_article.wiki.render.inputs import Fillings
from mle_article.wiki.tree import Element, as_html

NUMBER = "#"  # the gap for an exercise's number, which no address is
_GAP = "\U000ffff1"  # on either side of a gap: a placeholder, of which finished HTML has none

_FOR_THE_SCREEN = (
    "script, link, template, button, img.dark, .figure-links, .cites, a.checked, a.stated, "
    ".on-number, .controls :is(input, .trouble, .workings), .footnote-backref"
)
_HOLD_IDS = ("id", "name", "for", "headers", "aria-labelledby", "aria-describedby")


@dataclass(frozen=True)
class Fragment:
    """HTML and its gaps, by turns. A gap is NUMBER, or a URL from the site's root."""

    parts: tuple[str, ...]
    anchors: frozenset[str]  # those of the page that it holds


@dataclass(frozen=True)
class Printed:
    title: str
    url: str
    key: str  # its id in a view, with which its own ids begin
    has_appendix: bool
    exercises: int
    chapter: Fragment
    questions: Fragment
    solutions: Fragment


def printed(page: Page, fillings: Fillings, files: DataFiles) -> Printed:
    key = re.sub(r"\s", "_", posixpath.splitext(page.path)[0])
    on_paper = replace(page, body=for_paper(page, fillings, files))
    body = _parsed(as_html(Body(on_paper, fillings).nodes()))
    _strip(body)
    solutions = _parsed(sheet(body))
    _remove(solutions, ".precision")  # the answer is shown to the page's own digits
    _remove(body, ".worked")
    _remove_uncited_notes(body)
    questions = _parsed(sheet(body))
    return Printed(
        page.title,
        page.url,
        key,
        bool(page.meta.appendix),
        len(body.css(".numbered")),
        *(_fragment(part, page.url, key) for part in (body, questions, solutions)),
    )


def _parsed(html: str) -> LexborNode:
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    assert body
    return body


def _remove(root: LexborNode, selector: str) -> None:
    for node in reversed(root.css(selector)):  # the innermost first
        node.decompose()


def _strip(body: LexborNode) -> None:
    """Of all that needs a screen. A value's link goes too, since its evidence shows answers."""
    for button in body.css(".readout button"):  # whose number stays
        button.replace_with(_parsed(f"<b>{button.inner_html}</b>").css("b")[0])
    _remove(body, _FOR_THE_SCREEN)
    for link in body.css("a.value"):
        if link.text() == "†":
            link.decompose()
        else:
            link.unwrap()
    for node in body.css("[loading], [data-tex], [data-frames], .exercise"):
        for name in [x for x in node.attributes if x == "loading" or x.startswith("data-")]:
            del node.attrs[name]
    for notes in body.css(".footnote > ol"):  # each keeps its number when others go
        for number, note in enumerate(notes.iter(), start=1):
            note.attrs["value"] = str(number)


def _remove_uncited_notes(body: LexborNode) -> None:
    """Those of a solution stand with the rest, at the end of the page."""
    anchors = cited(body)
    for note in body.css(".footnote > ol > li"):
        if note.id not in anchors:
            note.decompose()
    _remove(body, ".footnote:not(:has(li))")


def _fragment(root: LexborNode, url: str, key: str) -> Fragment:
    anchors = {x.attrs.get(name) for x in root.css("[id], a[name]") for name in ("id", "name")}
    for name in _HOLD_IDS:
        for node in root.css(f"[{name}]"):
            node.attrs[name] = " ".join(f"{key}:{x}" for x in (node.attrs[name] or "").split())
    for node in root.css("svg *"):  # a drawing refers to its own parts
        for name, value in node.attributes.items():
            if value and (name == "xlink:href" or "url(#" in value):
                node.attrs[name] = re.sub(r"(^|url\()#", lambda x: f"{x[0]}{key}:", value)
    for node in root.css("[href], [src], [srcset], [poster], object"):
        attributes = {name: value or "" for name, value in node.attributes.items()}
        for name, address in addresses_in(Element(node.tag or "", attributes)):
            if (inside := from_the_root(address, url)) is not None:
                gap = f"{_GAP}{inside}{_GAP}"
                node.attrs[name] = (node.attrs[name] or "").replace(address, gap, 1)
    for number in root.css(".exercise-number"):
        number.insert_child(f"{_GAP}{NUMBER}{_GAP}")
    parts = (root.inner_html or "").split(_GAP)
    parts[1::2] = map(unescape, parts[1::2])
    return Fragment(tuple(parts), frozenset(filter(None, anchors)))
