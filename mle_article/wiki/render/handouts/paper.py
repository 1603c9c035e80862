"""A page's tree made ready for paper, before it is filled in.

Each exercise gets the class `numbered`. Whatever only a sheet of solutions may show gets `worked`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mle_article.wiki.answers import Answer, answer_in, is_answer
from mle_article.wiki.boxes import title_bar
from mle_article.wiki.exercises import is_exercise
from mle_article.wiki.page import Page
from mle_article.wiki.render.handouts.data_files import DataFiles
from mle_article.wiki.render.inputs import Fillings
from mle_article.wiki.spoilers import is_spoiler
from mle_article.wiki.tree import HEADINGS, Element, Node

# The view has the only first-level heading.
_LOWER = dict(zip(HEADINGS, [*HEADINGS[1:], "h6"], strict=True))


def for_paper(page: Page, fillings: Fillings, files: DataFiles) -> Element:
    paper = _Paper(page, fillings, files, next(page.body.walk("h1"), None))
    return page.body.holding(paper.nodes(page.body.children, in_exercise=False))


@dataclass(frozen=True)
class _Paper:
    page: Page
    fillings: Fillings
    files: DataFiles
    title: Element | None

    def nodes(self, nodes: Iterable[Node], *, in_exercise: bool) -> Iterator[Node]:
        for node in _gathered(nodes):
            if isinstance(node, str):
                yield node
            elif node is self.title:  # the view writes it, with its number
                yield Element("div", {"id": node.get("id")}) if node.get("id") else ""
            elif is_answer(node) and (answer := answer_in(self.page, node)):
                yield self._blank(answer)
            elif not node.has_class("headerlink"):
                yield from self._element(node, in_exercise)

    def _element(self, element: Element, in_exercise: bool) -> Iterator[Element]:
        spoils = is_spoiler(element)
        within = in_exercise or spoils or is_exercise(element)
        children = tuple(self.nodes(element.children, in_exercise=within))
        if within and not in_exercise:
            children = _with_data(children, self.files.notes(self.page, element))
        opened = Element(_LOWER.get(element.tag, element.tag), element.attributes, children)
        if element.tag == "details":
            opened = opened.having({"open": ""})
        if spoils:
            if not element.has_class("hint"):
                yield opened.having({"class": f"{element.get('class')} worked"})
        elif within and not in_exercise:
            yield _numbered(opened)
        else:
            yield opened

    def _blank(self, answer: Answer) -> Element:
        """A line to write the number on, which a sheet of solutions fills."""
        mark = next(mark for mark, token in self.page.tokens.items() if token is answer.right)
        precision = answer.precision(self.fillings.values[answer.right.id])
        note = Element("span", {"class": "precision"}, (f" ({precision})",)) if precision else ""
        asked = Element("span", {}, (*answer.label, note))
        line = Element("span", {"class": "line"}, (Element("b", {"class": "worked"}, (mark,)),))
        return Element("p", {"class": "blank"}, (asked, " ", line))


def _gathered(nodes: Iterable[Node]) -> list[Node]:
    """An answer, hint or solution that is written just after its exercise goes inside it."""
    gathered: list[Node] = []
    exercise, place = None, 0
    for node in nodes:
        if isinstance(node, str):
            gathered.append(node)
        elif exercise and is_spoiler(node):
            gathered[place] = exercise = exercise.holding([*exercise.children, node])
        else:
            exercise, place = node if is_exercise(node) else None, len(gathered)
            gathered.append(node)
    return gathered


def _with_data(children: tuple[Node, ...], notes: list[Node]) -> tuple[Node, ...]:
    """They follow the question, ahead of any line to answer on and of the solution."""
    ends = (
        place
        for place, child in enumerate(children)
        if isinstance(child, Element) and (child.has_class("blank") or child.has_class("worked"))
    )
    end = next(ends, len(children))
    return (*children[:end], *notes, *children[end:])


def _numbered(box: Element) -> Element:
    title = title_bar(box)
    words: list[Node] = [Element("span", {"class": "exercise-number"}, ("Exercise ",))]
    if title and title.text().strip() != "Exercise":
        words += [". ", *title.children]
    heading = Element("p", {"class": "admonition-title"}, tuple(words))
    attributes = {"class": "admonition exercise numbered"}
    attributes |= {"id": box.get("id")} if box.get("id") else {}
    return Element("div", attributes, (heading, *(x for x in box.children if x is not title)))
