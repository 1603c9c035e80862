"""Holds a figure's lettering to the rule for pages: no decimal or percentage is typed in."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache

from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.contour import ContourSet
from matplotlib.table import Table
from matplotlib.text import Text

from mle_article.verify import Unverified
from mle_article.verify.kinds import MOST_DIGITS

_PER_CENT = r"\s?(?:%|per\s?cent\b)"
_NUMERAL = re.compile(
    rf"""(?<![\d.])
    (?: \d*[.·]\d+ (?!\.?\d) (?:[eE][-−+]?\d+)? (?:{_PER_CENT})?  # but 8.4.1 is a section
      | \d+[eE][-−]\d+
      | \d+{_PER_CENT} )""",
    re.VERBOSE,
)


def lettering(*artists: Artist) -> list[str]:
    """All that is written on a figure, or on parts of one, but for the marks on its scales."""
    found, marks = list(artists), set[Artist]()
    for artist in found:
        if isinstance(artist, Axis):
            found.append(artist.label)
        elif isinstance(artist, ContourSet):
            marks.update(artist.labelTexts)
        elif isinstance(artist, Table):
            found += [cell.get_text() for cell in artist.get_celld().values()]
        else:
            found += artist.get_children()
    texts = [one for one in found if isinstance(one, Text) and one not in marks]
    return [text.get_text() for text in texts if text.get_visible()]


@lru_cache(4096)  # every frame asks about the same texts
def numerals(text: str) -> tuple[str, ...]:
    """The decimals and percentages in a text, which may hold TeX."""
    plain = text.replace("{.}", ".").replace(r"\%", "%").replace(r"\,", "").replace("$", "")
    return tuple(re.sub(_PER_CENT, "%", numeral) for numeral in _NUMERAL.findall(plain))


def refuse_unverified(texts: Iterable[str], verified: Iterable[str]) -> None:
    """Every numeral in `texts` must stand in one of the `verified` texts."""
    allowed = {numeral for text in verified for numeral in numerals(text)}
    for text in texts:
        for numeral in numerals(text):
            if numeral not in allowed:
                raise _typed(
                    numeral, text, "take it from a value's .text, made by given if need be"
                )


def refuse_literals(texts: Iterable[str], literals: Iterable[str]) -> None:
    """No numeral may have come from one of the code's strings, even if it is right today."""
    typed = [(literal, numeral) for literal in literals for numeral in numerals(literal)]
    for text in texts:
        for literal, numeral in typed:
            if literal in text and numeral in numerals(text):
                raise _typed(numeral, text, "put the variable that holds it in an f-string")


def strings_in(code: str | bytes) -> list[str]:
    """The strings typed in some Python, and the typed parts of its f-strings, but for evidence."""
    strings, nodes = [], list[ast.AST]([ast.parse(code)])
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            strings.append(node.value)
        elif not (isinstance(node, ast.keyword) and node.arg in ("about", "source")):
            nodes.extend(ast.iter_child_nodes(node))
    return strings


@lru_cache(1)  # an example's figures are drawn one after another
def phrases_in(code: str | bytes) -> tuple[str, ...]:
    """The same, less bare numerals, which in an example may be on their way to `given`."""
    strings = strings_in(code)
    return tuple(text for text in strings if numerals(text) not in ((), (text.lstrip("-−"),)))


def spellings_of(stop: float) -> Iterator[str]:
    """A slider's stop, as a decimal or a percentage, with any zeros after it."""
    number = Decimal(str(stop))
    for shown, sign in (number, ""), (100 * number, "%"):
        for places in range(MOST_DIGITS):
            if Decimal(spelling := f"{shown:.{places}f}") == shown:
                yield spelling + sign
    yield str(stop)


def _typed(numeral: str, text: str, remedy: str) -> Unverified:
    return Unverified(f'{numeral} is typed into the lettering "{text}" of a figure; {remedy}')
