"""Runs a declared figure. An explorable one also yields a frame for each position of its sliders.

A frame holds only what moves, so it is quick to draw and small to send.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from mle_article.figures.drawing import Drawing, Frame, Readout, Slider
from mle_article.figures.formats import Still, house_style, measured, settle, still
from mle_article.figures.frames import Frames
from mle_article.figures.lettering import (
    lettering,
    phrases_in,
    refuse_literals,
    refuse_unverified,
    spellings_of,
)
from mle_article.figures.marks import Canvas, record
from mle_article.figures.style import WIDTH
from mle_article.figures.svg import Sheet
from mle_article.records import FRAMES, Controls, FigureRecord, Picture, SliderRecord
from mle_article.verify import Value, given
from mle_article.verify.value import noting_texts

Check = Callable[[list[str], Iterable[str]], None]


@dataclass(frozen=True)
class Rendering:
    """A figure that has been drawn. Its files are much of its cost, and wait until asked for."""

    record: FigureRecord
    still: Still
    frames: bytes | None = None

    @cached_property
    def files(self) -> Picture:
        with house_style():
            files = self.still.files()
        return {**files, FRAMES: self.frames} if self.frames else files


def render(drawing: Drawing, texts_read: Iterable[str] = ()) -> Rendering:
    """`texts_read` are the values' texts that the example took before the figure was drawn."""
    verified = set(texts_read)
    typed = phrases_in(Path(inspect.getfile(drawing.draw)).read_bytes())

    def check(texts: list[str], also_verified: Iterable[str] = ()) -> None:
        refuse_unverified(texts, [*verified, *also_verified])
        refuse_literals(texts, typed)

    with house_style(), noting_texts(verified):
        figure = Figure(figsize=(WIDTH, drawing.height))
        Canvas(figure)  # already, since contour labels measure themselves as they are placed
        frame = drawing.draw(figure)
        if not figure.axes:
            raise ValueError(f'figure "{drawing.name}" draws nothing')
        labels = [slider.label for slider in drawing.sliders]
        check([*lettering(figure), *labels])
        settle(figure)
        if not drawing.sliders:
            return Rendering(measured(figure), still(figure))
        if not callable(frame):
            raise ValueError("a figure with sliders must return the function that draws a frame")
        return _explorable(drawing, figure, frame, check)


def rehearse(drawing: Drawing) -> None:
    """Run a figure's code as `render` does, for the values that it makes, and draw nothing."""
    with house_style():
        frame = drawing.draw(Figure())
        if drawing.sliders and frame:
            for stops in product(*(slider.stops for slider in drawing.sliders)):
                frame(*stops)
            frame(*(slider.start for slider in drawing.sliders))


def _explorable(drawing: Drawing, figure: Figure, frame: Frame, check: Check) -> Rendering:
    sheet = Sheet(figure.bbox.width, figure.bbox.height)
    frames = Frames(sheet, backdrop=record(figure, [figure]))
    for axes in figure.axes:
        axes.set_autoscale_on(False)
    fixed = set(_artists(figure))

    def checked_frame(stops: Sequence[float]) -> tuple[list[Artist], Readout]:
        readout = frame(*stops)
        if not readout or not all(isinstance(value, Value) for value in readout.values()):
            raise ValueError("a frame must return its numbers as verified values, such as computed")
        moving = [artist for artist in _artists(figure) if artist not in fixed]
        check([*lettering(*moving), *readout], _spellings(stops))
        return sorted(moving, key=Artist.get_zorder), readout

    for stops in product(*(slider.stops for slider in drawing.sliders)):
        moving, readout = checked_frame(stops)
        frames.add(record(figure, moving), readout)
        for artist in moving:
            artist.remove()
    starts = [slider.start for slider in drawing.sliders]
    _, readout = checked_frame(starts)
    check(lettering(figure), _spellings(starts))  # a frame may have changed a title
    printed = tuple((label, value.printed.text) for label, value in readout.items())
    controls = Controls(tuple(map(_slider_record, drawing.sliders)), printed)
    described = replace(measured(figure), controls=controls)
    return Rendering(described, still(figure), frames.packed(controls.sliders))


def _spellings(stops: Sequence[float]) -> list[str]:
    return [spelling for stop in stops for spelling in spellings_of(stop)]


def _slider_record(slider: Slider) -> SliderRecord:
    stops = tuple(given(stop, source="constructed").printed.text for stop in slider.stops)
    return SliderRecord(slider.label, stops, list(slider.stops).index(slider.start))


def _artists(figure: Figure) -> list[Artist]:
    inside = [artist for axes in figure.axes for artist in axes.get_children()]
    return [*inside, *figure.texts, *figure.legends]
