"""A page's values and formulas as they stand in a sentence: as HTML, or as plain text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import SubElement

from markupsafe import Markup

from mle_article.wiki.mathml import as_text, fresh, written
from mle_article.wiki.page import Formula, Lookup, Page
from mle_article.wiki.render.inputs import Fillings
from mle_article.wiki.site import Checked, Number, Reference
from mle_article.wiki.tree import Element, Node

LONG_INLINE = 40  # characters of TeX, past which a formula may be wider than a phone
SCROLLS = {"class": "scrolls", "tabindex": "0"}  # so that a keyboard can scroll it too


@dataclass(frozen=True)
class Inline:
    page: Page
    fillings: Fillings

    def plain(self, text: str) -> str:
        """For attributes, the contents list and descriptions."""
        words = []
        for piece in self.page.pieces(text):
            if isinstance(piece, Formula):
                words.append(as_text(self.fillings.formulas[piece].mathml) + piece.punctuation)
            elif isinstance(piece, Lookup):
                words.append(self.fillings.values[piece.id].text)
            elif isinstance(piece, str):
                words.append(piece)
        return "".join(words)

    def nodes(self, text: str, *, linked: bool) -> list[Node]:
        """With `linked`, each value and tick leads to its evidence."""
        nodes: list[Node] = []
        for piece in self.page.pieces(text):
            if isinstance(piece, Formula):
                nodes += self._formula(piece, linked)
            elif isinstance(piece, Lookup):
                shown = self.fillings.values[piece.id].text
                nodes.append(self._to_evidence(piece.id, shown) if linked else shown)
            elif isinstance(piece, str):
                nodes.append(piece)
        return nodes

    def _to_evidence(self, name: str, label: str) -> Element:
        value = self.fillings.values[name]
        attributes = {
            "class": "value" if isinstance(value.value, list | str) else "value number",
            "href": self.fillings.evidence[name],
            "title": f"{value.kind}: see the evidence",
        }
        return Element("a", attributes, (label,))

    def _linked(self, mathml: Markup, names: Sequence[str]) -> list[Node]:
        """Screen readers cannot reach a link inside maths, so no link is put there.

        If one entry of evidence serves, the whole formula leads to it. Otherwise a link for each
        number follows the formula, and the style sheet lays it over that number.
        """
        if len({self.fillings.evidence[name] for name in names}) <= 1:
            return [self._to_evidence(names[0], mathml) if names else mathml]
        root = fresh(mathml)
        links = []
        for n, number in enumerate(root.iterfind(".//*[@data-value]")):
            number.set("style", f"anchor-name:--n{n}")
            name = number.attrib["data-value"]
            attributes = {
                "class": "value on-number",
                "style": f"position-anchor:--n{n}",
                "aria-label": self.fillings.values[name].text,
            }
            links.append(self._to_evidence(name, "").having(attributes))
        return [Markup(written(root)), *links]

    def _formula(self, formula: Formula, linked: bool) -> list[Node]:
        checked = self.fillings.formulas[formula]
        if not checked.tex:  # it only defines macros
            return [formula.punctuation]
        if checked.only_refers:
            (reference,) = checked.references
            return [_link(reference) if linked else reference.text, formula.punctuation]
        mathml = Markup(_with_row_numbers(checked))
        maths = self._linked(mathml, checked.values) if linked else [mathml]
        # Each reference within a formula is repeated after it too, as a link.
        cited = [_link(one) for one in dict.fromkeys(checked.references) if linked]
        cites = [Element("span", {"class": "cites"}, tuple(cited))] if cited else []
        if formula.display:
            parts = [Element("span", SCROLLS, (*maths, *cites)), *_beside(checked.numbers)]
            if linked and (standing := checked.standing(formula)):
                parts.append(self._mark(formula, standing))
            return [Element("span", {"class": "display", "data-tex": checked.tex}, tuple(parts))]
        scrolls = linked and len(formula.tex) > LONG_INLINE
        attributes = {"class": "maths long", "tabindex": "0"} if scrolls else {"class": "maths"}
        attributes["data-tex"] = checked.tex
        return [Element("span", attributes, (*maths, *cites, formula.punctuation))]

    def _mark(self, formula: Formula, standing: str) -> Element:
        """A tick beside a tested display, and a ring beside any other."""
        if standing == "tested":
            kind, words = "checked", "Formula tested: see the evidence"
        else:
            kind, words = "stated", f"Stated as a {formula.stated or 'condition'}, and not tested"
        in_source = f"{self.fillings.source}#{anchor_of(self.page, formula)}"
        href = self.fillings.verdicts.get(formula, in_source)
        return Element("a", {"class": kind, "href": href, "title": words, "aria-label": words})


def anchor_of(page: Page, formula: Formula) -> str:
    """Where the verdict on a formula stands in the view of its page's source."""
    return f"formula-{page.numbers[formula]}"


def _link(reference: Reference) -> Element:
    return Element("a", {"class": "eqref", "href": f"#{reference.anchor}"}, (reference.text,))


def _beside(numbers: Sequence[Number]) -> list[Element]:
    """The display's own number, or else blank room for those of its rows."""
    if not numbers:
        return []
    widest = max(numbers, key=lambda number: len(number.text))
    if widest.row is None:
        return [Element("span", {"class": "eqno", "id": widest.anchor}, (widest.text,))]
    return [Element("span", {"class": "eqno-room", "data-widest": widest.text})]


def _with_row_numbers(checked: Checked) -> str:
    """Each stands in its row, so as to be level with it. The style sheet draws it at the margin."""
    numbers = {number.row: number for number in checked.numbers if number.row is not None}
    if not numbers:
        return checked.mathml
    root = fresh(checked.mathml)
    rows = next(root.iter("mtable"))
    for row, number in numbers.items():
        cell = SubElement(SubElement(rows[row], "mtd", {"class": "eqno-cell"}), "mtext")
        SubElement(cell, "span", {"class": "eqno", "id": number.anchor}).text = number.text
    return written(root)
