"""Finds where a curve changes sign, and where it is highest, by a scan and then refinement.

A scan can miss a feature narrower than its mesh. Callers say so, or refuse when it finds nothing.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from mpmath import mp

from ..limits import Refusal, Undefined
from .calculus import APART, TICKS, Curve, mesh, probes
from .precision import CANCELLED, LOCATED, NEGLIGIBLE, ROUNDING, tiny
from .values import Real, show

_HUMPS = 5  # the highest of a scan are climbed; a lower one would have to be narrow to win
_ABOUT_ZERO = 0.2  # heights below this share of the digits are compared absolutely


@dataclass(frozen=True)
class Interval:
    low: Real
    high: Real
    has_low: bool
    has_high: bool


@dataclass(frozen=True)
class Peak:
    """A supremum. `place` is None when it is not attained, and `unique` when attained once."""

    height: Real
    place: Real | None
    unique: bool = False


def _scan(low: Real, high: Real, per_unit: int) -> list[Real]:
    node = mesh(low, high)
    return [node(tick)[0] for tick in range(-3 * TICKS, 3 * TICKS + 1, TICKS // per_unit)]


def pieces(seams: Sequence[Curve], low: Real, high: Real) -> list[Real]:
    """The ends of the pieces into which the seams' sign changes cut (low, high).

    Each seam's roots join the scan for the next, so |x - 1| leads to both ends of |x - 1| < 0.001.
    """
    roots: list[Real] = []
    for seam in seams:
        places = sorted({*_scan(low, high, 8), *roots})
        heights = [seam(x) for x in places]
        found = [x for x, height in zip(places, heights, strict=True) if not height]
        if len(found) > 2:
            raise Refusal("a condition is an equality along a whole stretch of its variable")
        for (a, left), (b, right) in pairwise(zip(places, heights, strict=True)):
            if left * right < 0:
                found.append(_root(seam, a, b, left, right))
        if not found and heights not in (sorted(heights), sorted(heights, reverse=True)):
            raise Refusal("cannot find where a condition starts to hold: write it as a < X < b")
        roots += found
    return sorted({low, high, *roots})


def _root(f: Curve, a: Real, b: Real, left: Real, right: Real) -> Real:
    """Bisection, which copes with a jump. If f is straight, as most are, it starts very close."""
    chord = a + (b - a) * left / (left - right)
    margin = tiny(ROUNDING) * (b - a)
    if a < chord - margin and chord + margin < b and f(chord - margin) * f(chord + margin) < 0:
        a, b = chord - margin, chord + margin
    for _ in range(mp.prec):
        middle = (a + b) / 2
        if middle in (a, b):
            break
        if not (height := f(middle)):
            return middle
        a, b = (middle, b) if (height > 0) == (left > 0) else (a, middle)
    return b


def supremum(f: Curve, domain: Interval, landmarks: Sequence[Real]) -> Peak:
    """The greatest height of f: every hump of a scan is climbed, and both ends are looked at.

    `landmarks` are likely places for a peak. One that the scan stepped over is a refusal.
    """
    width, level = tiny(LOCATED), tiny(CANCELLED)
    places = _scan(domain.low, domain.high, 32)
    heights = [f(x) for x in places]
    peaks = []
    for end, closed, side in ((domain.low, domain.has_low, 0), (domain.high, domain.has_high, -1)):
        if closed and mp.isfinite(end):
            with suppress(Undefined):
                position = len(places) if side else 0
                heights.insert(position, f(end))
                places.insert(position, end)
        if places[side] != end and heights[side] == max(heights):
            peaks.append(_edge(f, end, -1 if side else 1))
    humps = [
        i
        for i, height in enumerate(heights)
        if height == max(near := heights[max(i - 1, 0) : i + 2]) and height > min(near)
    ]
    # A peak is flat, so its place is known to only half the digits of its height.
    with mp.extradps(mp.dps * 2 // 3):
        for i in sorted(humps, key=heights.__getitem__)[-_HUMPS:]:
            if 0 < i < len(places) - 1 or places[i] in (domain.low, domain.high):
                a, c = places[max(i - 1, 0)], places[min(i + 1, len(places) - 1)]
                peaks.append(_climb(f, a, places[i], c, width))
    if not peaks:
        raise Refusal("the expression does not change with the variable of its max or min")
    *others, best = sorted(peaks, key=lambda peak: peak.height)
    for x, height in probes(f, domain.low, domain.high, landmarks):
        climbed = any(p.place is not None and abs(x - p.place) < tiny(APART) for p in peaks)
        if not climbed and height - best.height > level * max(abs(best.height), tiny(_ABOUT_ZERO)):
            raise Refusal(f"there is a narrow peak near {show(x)}: give a shorter range round it")
    tied = any(best.height - peak.height <= level * abs(best.height) for peak in others)
    return Peak(best.height, best.place, best.unique and not tied)


def _edge(f: Curve, end: Real, inwards: int) -> Peak:
    if mp.isfinite(end):
        near, nearer = (
            f(mp.fadd(end, inwards * tiny(s), exact=True)) for s in (NEGLIGIBLE, ROUNDING)
        )
        if abs(near - nearer) <= tiny(CANCELLED) * max(abs(nearer), 1):
            return Peak(nearer, None)
    raise Refusal("the extreme value is infinite or lies at infinity, and limits are not tested")


def _climb(f: Curve, a: Real, b: Real, c: Real, width: Real) -> Peak:
    """Golden-section search, which needs no derivative and so copes with corners and jumps."""
    ratio, top = (3 - mp.sqrt(5)) / 2, f(b)
    low, high = a, c
    while c - a > width * max(abs(b), 1):
        x = b + ratio * (c - b) if c - b > b - a else b - ratio * (b - a)
        if (height := f(x)) > top:
            a, b, c, top = (b, x, c, height) if x > b else (a, x, b, height)
        else:
            a, c = (a, x) if x > b else (x, c)
    aside = [x for x in (b - (high - low) / 1000, b + (high - low) / 1000) if low < x < high]
    return Peak(top, b, all(top - f(x) > width * abs(top) for x in aside))
