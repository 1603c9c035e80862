"""Turns a drawn figure into its files: SVG for each palette, PNG for slides, PDF for LaTeX."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import matplotlib.style
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path

from mle_article.figures import pdf, png
from mle_article.figures.layout import lay_out
from mle_article.figures.marks import Canvas, Clip, Colour, Mark, Shape, record
from mle_article.figures.style import STYLE
from mle_article.figures.svg import Sheet, darkened
from mle_article.figures.typesetting import install_fonts
from mle_article.records import FigureRecord, Picture

PIXELS_PER_INCH = 100  # on a page with room for it


@contextmanager
def house_style() -> Iterator[None]:
    """Draw in our style alone, whatever the user's matplotlibrc says."""
    install_fonts()
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")
        yield


def settle(figure: Figure) -> None:
    """Lay the figure out once, so that every format and every frame shares one layout."""
    Canvas(figure)
    lay_out(figure)
    figure.patch.set_visible(False)  # on a page, the ground is the page's


def measured(figure: Figure) -> FigureRecord:
    across, down = (round(PIXELS_PER_INCH * inches) for inches in figure.get_size_inches())
    return FigureRecord(across, down, png.size(*figure.bbox.size))


@dataclass(frozen=True)
class Still:
    """A figure as it was at one moment, which nothing that runs later can change."""

    marks: list[Mark]
    width: float
    height: float
    ground: Colour

    def files(self) -> Picture:
        width, height = self.width, self.height
        sheet = Sheet(width, height)
        light = sheet.document(map(sheet.element, self.marks))
        page = Path([(-1, -1), (width + 1, -1), (width + 1, height + 1), (-1, height + 1)])
        on_paper = [Shape(Clip(None, None), page, self.ground, None), *self.marks]
        return {
            ".svg": light.encode(),
            ".dark.svg": darkened(light).encode(),
            ".png": png.document(on_paper, width, height),
            ".pdf": pdf.document(on_paper, width, height),
        }


def still(figure: Figure) -> Still:
    """Of a settled figure."""
    width, height = figure.bbox.size
    return Still(record(figure, [figure]), width, height, to_rgba(figure.get_facecolor()))
