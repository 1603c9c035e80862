"""Finds a route that is fed by the other, by running an example again with its floats nudged.

An honest second route does not move: it never saw those floats, or only started a search from one.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any

from mle_article.verify.flow import Crossing, Flow, Line, Routes, watched
from mle_article.verify.value import Disagreement, gathering_disagreements

# Large enough to move a function at its peak, where only the nudge's square counts, and small
# enough to leave a search in the same valley.
NUDGE = 2e-3
# A result already moves with its data, by a small power of them, which this cannot cancel.
RESULT_NUDGE = 4 * NUDGE
# Below the nudge's square, and above what a converged search owes to its starting point.
LEAST_MOVEMENT = 1e-7
# A search in double precision may not budge from a start that is only slightly off.
SHOVE = 0.05
# A few operations in double precision stay this close to the decimal that they stand for.
ROUNDING = 1e-13
# So many floats, converted by one line for one value, are a data set that both routes share.
SMALLEST_SAMPLE = 3

FED_SECOND = (
    "the second route is fed by a first route's float, so it is no check; "
    "work it out from .exact values, or use derived for plain arithmetic"
)
FED_FIRST = (
    "the first route is only the second route made a float, so nothing is checked; "
    "work it out from .value floats, or use derived for plain arithmetic"
)


class Reach(Enum):
    """What a run nudges. A model may refuse a nudged number, such as a count of 3.01."""

    everything = auto()
    all_but_whole_data = auto()
    all_but_data = auto()
    conversions_alone = auto()


def leaks(flow: Flow, source: str, run: Callable[[], object]) -> list[Disagreement]:
    """The values whose routes are not separate. `run` repeats what `flow` has recorded.

    `source` is the code of the example and of all that it imports from its author.
    """
    if not flow.routes:
        return []
    found = {(*line, FED_SECOND) for line in _fed_seconds(flow, source, run)}
    found |= {(*line, FED_FIRST) for line in _fed_firsts(flow, run)}
    return sorted(found)


def _fed_seconds(flow: Flow, source: str, run: Callable[[], object]) -> Iterator[Line]:
    typed = {float(numeral) for numeral in re.findall(r"\d*\.\d+(?:[eE][-+]?\d+)?", source)}
    spelt = {(line, number) for line, number in flow.spelt_firsts if abs(number) not in typed}
    suspects, shares_a_sample = flow.copied_firsts | spelt, False
    for (line, _), batch in flow.batches.items():
        results = {number for number in batch if abs(number) not in typed and not _is_round(number)}
        if len(results) < SMALLEST_SAMPLE:
            suspects.update((line, number) for number in results)
        else:
            shares_a_sample = True
    reaches = list(Reach)
    if shares_a_sample and re.search(r"\b(random|rvs)\b", source):
        # Seeded draws are data to both routes, and would follow the parameters they are drawn at.
        reaches = [Reach.all_but_data, Reach.conversions_alone]
    for reach in reaches:
        nudged = _Nudged(flow, suspects, reach)
        finished = _attempt(nudged, run)
        for line, before, after in _paired(flow, nudged):
            if abs(after.second - before.second) > LEAST_MOVEMENT * before.size:
                yield line
        if finished:
            return


def _fed_firsts(flow: Flow, run: Callable[[], object]) -> Iterator[Line]:
    copies = {one.first for one in flow.routes.values() if one.first == float(one.second)}
    suspects = {(line, number) for line, number in flow.made_floats if number in copies}
    if suspects:
        shoved = _Shoved(suspects)
        _attempt(shoved, run)
        for line, before, after in _paired(flow, shoved):
            if math.isclose(after.first, _shoved(before.first), rel_tol=ROUNDING):
                yield line


class _Nudged(Flow):
    """Nudges every `.value`, and each suspect float as it is made exact."""

    def __init__(self, original: Flow, suspects: set[Crossing], reach: Reach) -> None:
        super().__init__()
        self._original, self._suspects, self._reach = original, suspects, reach
        self._data: dict[float, float] = {}  # from nudged to typed

    def datum(self, number: float) -> float:
        whole_allowed = self._reach is Reach.everything
        fraction_allowed = self._reach in (Reach.everything, Reach.all_but_whole_data)
        if not (whole_allowed if number.is_integer() else fraction_allowed):
            return number
        self._data[_nudged(number)] = number
        return _nudged(number)

    def result(self, number: float) -> float:
        return number if self._reach is Reach.conversions_alone else _nudged(number, RESULT_NUDGE)

    def as_typed(self, number: float) -> float:
        return self._data.get(number, number)

    def made_exact(self, line: Line, number: Any) -> Any:
        typed = self.as_typed(float(number))
        if (line, typed) in self._suspects:
            return type(number)(str(_shoved(typed) if typed in (0, 1) else _nudged(typed)))
        if typed != float(number) and _is_exact_in_binary(typed):
            return type(number)(str(typed))  # this `.value` is its `.exact`
        return number

    def settled(self, first: Any, second: Any, size: Any) -> Any:
        """Hand on the original result, so that a leak is blamed only where it happens."""
        super().settled(first, second, size)
        before = self._original.routes.get(next(reversed(self.routes)))
        return before.second if before else second


class _Shoved(Flow):
    """Moves each suspect exact number as it is made a float."""

    def __init__(self, suspects: set[Crossing]) -> None:
        super().__init__()
        self._suspects = suspects

    def made_float(self, line: Line, number: float) -> float:
        return _shoved(number) if (line, number) in self._suspects else number


def _attempt(flow: Flow, run: Callable[[], object]) -> bool:
    """Whether the run finished. Its routes now disagree, which is no fault of the author's."""
    try:
        with watched(flow), gathering_disagreements():
            run()
    except Exception:
        return False
    return True


def _paired(before: Flow, after: Flow) -> Iterator[tuple[Line, Routes, Routes]]:
    for key in before.routes.keys() & after.routes.keys():
        yield key[0], before.routes[key], after.routes[key]


def _nudged(number: float, share: float = NUDGE) -> float:
    if number in (0, 1) or not math.isfinite(number):  # flags and certainties
        return number
    # Each number moves by a little more or less, or the nudges would cancel in a ratio.
    step = number * share * (1.25 + math.sin(1000 * math.frexp(number)[0] + number) / 4)
    if number.is_integer():
        step = max(-0.25, min(step, 0.25))  # so that int() and round() still give the count
    stays_a_chance = not number < 1 <= number + step
    return number + step if stays_a_chance else number - step


def _shoved(number: float) -> float:
    return number * (1 - SHOVE) or SHOVE


def _is_round(number: float) -> bool:
    """Whether a float may well be an input, such as n/2, 1 − α or a point of a grid."""
    if not math.isfinite(number) or _is_exact_in_binary(number):
        return True
    roundings = float(f"{number:.3g}"), 1 - float(f"{1 - number:.1g}")  # 0.975, and 0.9995
    return any(math.isclose(number, rounded, rel_tol=ROUNDING) for rounded in roundings)


def _is_exact_in_binary(number: float) -> bool:
    """In ten binary places: every float is exact in enough of them."""
    return (number * 2**10).is_integer()
