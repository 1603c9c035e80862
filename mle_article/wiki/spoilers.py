"""What on a page gives away the answer to an exercise.

That is decided here alone, as the page is read, and marked in its tree. Search, previews, evidence
and handouts all go by the mark, so that none can show what another hides.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from mle_article.wiki.boxes import is_box
from mle_article.wiki.exercises import is_exercise
from mle_article.wiki.page import PLACEHOLDER, Code, Formula, Page, Token
from mle_article.wiki.tree import Element, parse

MARK = "data-spoiler"

_BOX = re.compile(r"([\s>]*(?:(?:[-*+:]|\d+\.)\s+)?)(!!!|\?\?\?\+?) ?([\w -]+)")
_HTML_BOX = re.compile(r"(?i)<(details|div)\b[^>]*>")
_NOTE = re.compile(r" *\[\^([^\]]*)\]:")


def with_spoilers_marked(body: Element) -> Element:
    """A footnote that only spoilers cite is one too, and may cite another in its turn."""
    body = _boxes_marked(body, in_exercise=False)
    shown = _notes_cited(body)
    while shown and (notes := shown - _notes_cited(without_spoilers(body))):
        body, shown = _notes_marked(body, notes), shown - notes
    return body


def _gives_away(element: Element, *, in_exercise: bool) -> bool:
    if not (is_box(element) or element.tag == "div") or is_exercise(element):
        return False
    if element.has_class("solution") or element.has_class("answer"):
        return True
    if element.has_class("hint"):  # which, unfolded in running text, is an ordinary tip
        return in_exercise or element.tag == "details"
    return in_exercise and element.tag == "details" and "open" not in element.attributes


def _boxes_marked(element: Element, *, in_exercise: bool) -> Element:
    if _gives_away(element, in_exercise=in_exercise):
        element = element.having({MARK: ""})
    within = in_exercise or is_exercise(element) or is_spoiler(element)
    return element.holding(
        x if isinstance(x, str) else _boxes_marked(x, in_exercise=within) for x in element.children
    )


def _notes_cited(body: Element) -> set[str]:
    return {link.get("href")[1:] for link in body.walk("a") if link.has_class("footnote-ref")}


def _notes_marked(element: Element, notes: set[str]) -> Element:
    if element.get("id") in notes:
        return element.having({MARK: ""})
    return element.holding(
        x if isinstance(x, str) else _notes_marked(x, notes) for x in element.children
    )


def is_spoiler(element: Element) -> bool:
    return MARK in element.attributes


def is_practice(element: Element) -> bool:
    """An exercise, or a spoiler that stands by itself."""
    return is_exercise(element) or is_spoiler(element)


def without_spoilers(element: Element) -> Element:
    if is_spoiler(element):
        return element.holding(())
    return element.holding(
        x if isinstance(x, str) else without_spoilers(x) for x in element.children
    )


def with_notes_folded(element: Element) -> Element:
    """For the screen. A note's id goes inside its fold, which a link to it then opens."""
    if element.tag == "li" and is_spoiler(element):
        summary = Element("summary", {}, ("Show a note, which may give away an answer",))
        note = Element("div", {"id": element.get("id")}, element.children)
        return Element("li", {MARK: ""}, (Element("details", {MARK: ""}, (summary, note)),))
    if element.tag == "p":  # most of a page, and no list can be inside one
        return element
    return element.holding(
        x if isinstance(x, str) else with_notes_folded(x) for x in element.children
    )


def tokens_within(page: Page, is_wanted: Callable[[Element], bool]) -> set[Token]:
    texts = (
        text
        for holder in filter(is_wanted, page.body.walk("div", "details", "li"))
        for part in holder.walk()
        for text in (*part.children, *part.attributes.values())
        if isinstance(text, str)
    )
    return {page.tokens[mark] for mark in PLACEHOLDER.findall("".join(texts))}


def spoiling_lines(page: Page) -> set[int]:
    """The lines of the page's own file that are inside a spoiler.

    Markdown keeps no line numbers, so boxes are found by how they are written. Whatever way an
    extension has of writing one, its values and formulas know their lines.
    """
    written = page.source.split("\n")
    notes = {note.get("id") for note in page.body.walk("li") if is_spoiler(note)}
    lines: set[int] = set()
    in_exercises: set[int] = set()
    for prose, (file, line) in zip(page.prose.split("\n"), page.origins, strict=False):
        if file != page.file:
            continue
        if (note := _NOTE.match(prose)) and f"fn:{note[1]}" in notes:
            lines.update([line, *_indented(written, line, margin=0)])
        for box, inside in _boxes_opening(prose, line, written):
            if is_exercise(box):
                in_exercises.update(inside)
            elif _gives_away(box, in_exercise=line in in_exercises):
                lines.update(inside)
    for token in tokens_within(page, is_spoiler):
        text = token.tex if isinstance(token, Formula) else ""
        text = token.text if isinstance(token, Code) else text
        origins = page.origins[token.line - 1 : token.line + text.count("\n")]
        lines.update(line for file, line in origins if file == page.file)
    return lines


def _boxes_opening(prose: str, line: int, written: list[str]) -> Iterator[tuple[Element, range]]:
    """Each that opens on this line, as an empty element, with the lines that it holds."""
    if found := _BOX.match(prose):
        margin, sign, kinds = found[1], found[2], found[3].lower()
        if sign == "!!!":
            box = Element("div", {"class": f"admonition {kinds}"})
        else:
            box = Element("details", {"class": kinds} | ({"open": ""} if sign == "???+" else {}))
        yield box, _indented(written, line, margin=len(margin.expandtabs(4)))
    for found in _HTML_BOX.finditer(prose):
        tag = found[1].lower()
        yield next(parse(found[0]).walk(tag)), _enclosed(written, line, tag)


def _indented(written: list[str], line: int, *, margin: int) -> range:
    last = line
    for number, text in enumerate(written[line:], start=line + 1):
        if text.strip("> \t"):
            text = text.expandtabs(4)
            if len(text) - len(text.lstrip("> ")) <= margin:
                break
            last = number
    return range(line + 1, last + 1)


def _enclosed(written: list[str], line: int, tag: str) -> range:
    depth = 0
    for number, text in enumerate(written[line - 1 :], start=line):
        depth += text.lower().count(f"<{tag}") - text.lower().count(f"</{tag}")
        if depth <= 0:
            return range(line, number + 1)
    return range(line, len(written) + 1)
