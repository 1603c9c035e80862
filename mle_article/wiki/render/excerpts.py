"""What one page quotes of another: its definition, and a sentence that links to the quoter."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from pathlib import PurePosixPath
from textwrap import shorten

from markupsafe import Markup

from mle_article.wiki.answers import is_answer
from mle_article.wiki.boxes import is_title
from mle_article.wiki.exercises import is_exercise
from mle_article.wiki.names import slug
from mle_article.wiki.page import PLACEHOLDER, Page
from mle_article.wiki.render.inline import Inline
from mle_article.wiki.render.sentences import Sentence, is_aside, is_whole, sentences, words_of
from mle_article.wiki.spoilers import is_spoiler
from mle_article.wiki.tree import CODE, HEADINGS, INLINE, OPAQUE, Element, Node, as_html

LONGEST_DESCRIPTION = 200
FEWEST_WORDS = 4  # in a sentence that is worth quoting

_LABELS = {*HEADINGS, "th", "dt", "caption"}  # which name things, and say nothing
_NO_PROSE = {*OPAQUE, *CODE, "svg", "template"}
_POINTING = {"see", "also", "compare", "read", "for", "this", "that", "and", "or", "a", "an", "the"}
_PLAIN_VERB = re.compile(  # one that is seldom a noun, and is not just part of a description
    r"(?<!\bthat )(?<!\bwhich )(?<!\bwho )\b(?:is|are|was|were|has|have|had|does|did|can|cannot"
    r"|could|may|might|must|should|will|would|becomes|gives|makes|takes|tends|follows|fails)\b"
)


@dataclass(frozen=True)
class Quote:
    """Where a page links to another, and what it says there."""

    url: str  # with no anchor if the link stands only in an answer box
    words: Markup  # empty if no sentence is fit to quote


class _Setting(IntEnum):
    """Where a sentence stands, from the best place to send a reader to the worst."""

    TEXT = auto()
    EXERCISE = auto()  # which may ask whether a false statement is true, and so is never quoted
    SPOILER = auto()


@dataclass(frozen=True)
class _Mention:
    block: Element
    number: int  # among the block's sentences
    sentence: Sentence
    setting: _Setting
    is_quotable: bool


def definition(page: Page) -> Element | None:
    """The first paragraph above any subheading that sets a term in bold, or else the first."""
    first, in_lead = None, True
    for element, setting in _blocks(page.body):
        in_lead = in_lead and element.tag != "h2"
        if element.tag == "p" and _is_prose(element) and setting < _Setting.SPOILER:
            if in_lead and any(element.walk("strong")):
                return element
            first = first or element
    return first


def _is_prose(paragraph: Element) -> bool:
    """Not a listing, a figure or maths by itself."""
    words = PLACEHOLDER.sub("", paragraph.text()).strip()
    return bool(words) and not is_title(paragraph)


def description(inline: Inline) -> str:
    page = inline.page
    paragraph = None if page.meta.description else definition(page)
    if not paragraph:
        return page.meta.description or page.title
    text = inline.plain(paragraph.text(without=is_aside))
    return shorten(text, LONGEST_DESCRIPTION, placeholder="…") or page.title


def quoted(inline: Inline) -> tuple[Page, dict[str, Quote]]:
    """A quote for each other page that this one links to, by its path; and the page with the
    anchors that those lead to."""
    page, linked = inline.page, inline.fillings.linked
    mentions = _mentions(page, linked)
    anchors = _anchors(page, mentions)
    found = {path: Quote(page.url, Markup()) for path in linked.values() if path != page.path}
    for path, mention in mentions.items():
        words = words_of(mention.sentence) if mention.is_quotable else ""
        anchor = anchors[id(mention.block), mention.number]
        found[path] = Quote(f"{page.url}#{anchor}", as_html(inline.nodes(words, linked=False)))
    return _with_anchors(page, anchors), found


def _with_anchors(page: Page, anchors: Mapping[tuple[int, int], str]) -> Page:
    """The page with a span around each sentence that a backlink leads to."""
    blocks = {block for block, _ in anchors}

    def anchored(element: Element) -> Element:
        runs = sentences(page, element) if id(element) in blocks else [element.children]
        children: list[Node] = []
        for number, run in enumerate(runs):
            nodes = tuple(x if isinstance(x, str) else anchored(x) for x in run)
            if anchor := anchors.get((id(element), number)):
                nodes = (Element("span", {"class": "mention", "id": anchor}, nodes),)
            children += nodes
        return element.holding(children)

    return replace(page, body=anchored(page.body))


def _mentions(page: Page, linked: Mapping[str, str]) -> dict[str, _Mention]:
    """For each page, the first sentence fit to quote; else the first that gives nothing away."""
    found: dict[str, list[_Mention]] = {}
    listed = {id(part) for item in page.body.walk("li", "td", "dd") for part in item.walk()}
    for block, setting in _blocks(page.body):
        if not any(_hrefs(block.children)):
            continue
        is_label = block.tag in _LABELS or is_title(block)
        runs = sentences(page, block)
        for number, sentence in enumerate(runs):
            paths = [linked[href] for href in _hrefs(sentence) if href in linked]
            is_fit = bool(paths) and is_whole(page, sentence) and _says_something(sentence)
            if is_fit and (id(block) in listed or _is_citation(runs[0])):
                is_fit = _has_a_verb(sentence)  # since a phrase with a full stop is usual there
            is_quotable = is_fit and not is_label and setting is _Setting.TEXT
            mention = _Mention(block, number, sentence, setting, is_quotable)
            for path in paths:
                found.setdefault(path, []).append(mention)
    found.pop(page.path, None)
    return {
        path: min(mentions, key=lambda one: (not one.is_quotable, one.setting))
        for path, mentions in found.items()
    }


def _anchors(page: Page, mentions: Mapping[str, _Mention]) -> dict[tuple[int, int], str]:
    """By block and sentence. Each is named after a page that it links to, so it outlasts edits."""
    anchors: dict[tuple[int, int], str] = {}
    taken = {element.get("id") for element in page.body.walk()}
    for path, mention in mentions.items():
        file = PurePosixPath(path)
        anchor = f"to-{slug(file.parent.name if file.stem == 'index' else file.stem) or 'home'}"
        while anchor in taken:
            anchor += "_"
        taken.add(anchors.setdefault((id(mention.block), mention.number), anchor))
    return anchors


def _blocks(
    element: Element, setting: _Setting = _Setting.TEXT
) -> Iterator[tuple[Element, _Setting]]:
    """Each block that is shown as it is written."""
    if element.tag in _NO_PROSE or is_answer(element):
        return
    if is_spoiler(element):
        setting = _Setting.SPOILER
    elif is_exercise(element):
        setting = max(setting, _Setting.EXERCISE)
    if element.tag not in INLINE:
        yield element, setting
    for child in element.children:
        if isinstance(child, Element):
            yield from _blocks(child, setting)


def _hrefs(nodes: Sentence) -> Iterator[str]:
    """Those of the links among these nodes, but not of links in an inner block."""
    for node in nodes:
        if isinstance(node, Element) and node.tag in INLINE:
            yield from (link.get("href") for link in node.walk("a"))


def _says_something(sentence: Sentence) -> bool:
    """More than "See also this and that"."""
    unlinked = Element("span", {}, sentence).text(without=lambda part: part.tag == "a")
    own_words = set(re.findall(r"[^\W\d]+", unlinked.casefold())) - _POINTING
    return bool(own_words) and len(words_of(sentence).split()) >= FEWEST_WORDS


def _is_citation(sentence: Sentence) -> bool:
    """As opens an entry in a list of references."""
    whole = Element("span", {}, sentence)
    return any(whole.walk("cite")) and not whole.text(lambda x: x.tag == "cite").strip(". \n")


def _has_a_verb(sentence: Sentence) -> bool:
    """Outside its links and bold words, which are names."""
    words = Element("span", {}, sentence).text(without=lambda part: part.tag in {"a", "strong"})
    return bool(_PLAIN_VERB.search(" ".join(words.split())))
