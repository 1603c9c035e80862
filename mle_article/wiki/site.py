"""What checking hands to rendering: formulas as they are shown, and the computed files."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from mle_article.records import FormulaRecord, Results
from mle_article.wiki.page import Formula

THEME = Path(__file__).with_name("theme")


@dataclass(frozen=True)
class Number:
    """An equation's number, as it is printed."""

    text: str
    anchor: str
    row: int | None  # None if it is the whole display's


@dataclass(frozen=True)
class Reference:
    text: str
    anchor: str


@dataclass(frozen=True)
class Shown:
    """A formula as readers get it."""

    mathml: str  # without its numbers
    tex: str  # for copying: with values filled in, and in need of no macro
    values: tuple[str, ...]  # the ids of those in it
    numbers: tuple[Number, ...]
    references: tuple[Reference, ...]
    only_refers: bool  # it is one reference, and nothing else
    versions: tuple[Shown, ...] = field(default=(), kw_only=True)  # if it stands in a drill


@dataclass(frozen=True)
class Checked(Shown):
    """A formula as it is shown, and the verdict on it."""

    verdict: FormulaRecord

    def standing(self, formula: Formula) -> str | None:
        """ "tested", "stated" or "left alone"; None if it makes no claim."""
        if formula.stated:
            return "stated"
        if self.verdict.untested:
            return "left alone"
        return "tested" if self.verdict.tested else None


def figure_path(name: str, ending: str) -> str:
    return f"figures/{name}{ending}"


def download_path(name: str) -> str:
    return f"downloads/{name}"


def computed_paths(results: Results) -> list[str]:
    figures = [figure_path(name, x) for name, one in results.figures.items() for x in one.endings]
    return [*figures, *map(download_path, results.downloads)]
