"""Paints marks with Matplotlib's rasterizer, and packs the pixels as a PNG."""

import struct
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, TransformedPath
from numpy.typing import NDArray

from mle_article.figures.marks import DPI, PIXELS_PER_POINT, Image, Mark, Shape, Words

_INCHES_PER_METRE = 39.3701
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGBA = 6


def size(width: float, height: float) -> tuple[int, int]:
    """In pixels, from points."""
    return round(PIXELS_PER_POINT * width), round(PIXELS_PER_POINT * height)


def document(marks: Iterable[Mark], width: float, height: float) -> bytes:
    renderer: Any = RendererAgg(*size(width, height), DPI)  # type: ignore[no-untyped-call]
    scale = Affine2D().scale(PIXELS_PER_POINT)
    for mark in marks:
        gc: Any = renderer.new_gc()
        if mark.clip.box:
            gc.set_clip_rectangle(Bbox.from_bounds(*(PIXELS_PER_POINT * x for x in mark.clip.box)))
        if mark.clip.path:
            gc.set_clip_path(TransformedPath(mark.clip.path, scale))
        gc.set_linewidth(0)
        match mark:
            case Words():
                place = Affine2D().scale(mark.scale).rotate_deg(mark.angle)
                place.translate(mark.x, mark.y).scale(PIXELS_PER_POINT)
                gc.set_snap(False)
                renderer.draw_path(gc, mark.line.outline, place, mark.colour)
            case Image():
                x, y = PIXELS_PER_POINT * mark.x, PIXELS_PER_POINT * mark.y
                renderer.draw_image(gc, x, y, mark.pixels)
            case Shape():
                gc.set_snap(mark.snap)
                if stroke := mark.stroke:
                    gc.set_foreground(stroke.colour, isRGBA=True)
                    gc.set_linewidth(stroke.width)
                    gc.set_dashes(*stroke.dashes)
                    gc.set_capstyle(stroke.cap)
                    gc.set_joinstyle(stroke.join)
                if mark.places is None:
                    renderer.draw_path(gc, mark.path, scale, mark.fill)
                else:
                    renderer.draw_markers(gc, mark.path, scale, Path(mark.places), scale, mark.fill)
    return encoded(np.asarray(renderer.buffer_rgba()))


def encoded(pixels: NDArray[np.uint8]) -> bytes:
    """Rows of RGBA, as a file.

    An image library tries every filter on every row. For a line drawing on a plain ground, no
    filter at all gives a smaller file, in a quarter of the time.
    """
    height, width, _ = pixels.shape
    rows = np.zeros((height, 1 + 4 * width), np.uint8)  # each opens with its filter: none
    rows[:, 1:] = pixels.reshape(height, -1)
    per_metre = round(DPI * _INCHES_PER_METRE)
    chunks = [
        _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, _RGBA, 0, 0, 0)),
        _chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)),
        _chunk(b"IDAT", zlib.compress(rows.data, 3)),
        _chunk(b"IEND", b""),
    ]
    return b"".join([_SIGNATURE, *chunks])


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
