"""Scopes: the symbols that a formula may use, and the seeded draws that choose their values.

Over each three points in turn, a draw falls once in each third of its range. So even three points
spread out, and nothing depends on the formula, the platform or Python's hash seed.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

from mpmath import mp

from .memory import remembered
from .values import Real, Value

Symbols: TypeAlias = Mapping[str, object]
Option = TypeVar("Option")

_GRID = 10_000  # drawn reals are short decimals, so a message can quote them in full


@cache
def share(draw: int, point: int) -> float:
    """Where in [0, 1) the given draw falls at the given point."""
    generator = Random(draw * 1000 + point // 3)  # only random() is stable across Python versions
    thirds = sorted((generator.random(), third + generator.random()) for third in range(3))
    return thirds[point % 3][1] / 3


def copied(number: Real) -> Real:
    """An equal number that is no other draw. Draws are told apart by identity."""
    return mp.make_mpf(number._mpf_)


@remembered  # a search moves one draw at a time, and makes all the others again
def _between(low: Real, high: Real, seeded: float, place: Real | None) -> tuple[Real, Real]:
    """A number and its place in its range: the place given, or else one near the seeded share."""
    low, high = (mp.mpf(str(end)) if isinstance(end, float) else end for end in (low, high))
    if not -mp.inf < low < high < mp.inf:
        raise ValueError(f"cannot draw a number between {low} and {high}")
    if place is None:
        tick = 1 + int(seeded * (_GRID - 1))
        if low * (_GRID - tick) + high * tick == 0:
            tick += 1  # much is undefined at 0, and an mp.matrix does not store it
        place = mp.mpf(tick) / _GRID
    return low + (high - low) * mp.mpf(place), place


class Drawn(NamedTuple):
    """One draw: its value, where in its range that lies, and how many values it could take."""

    value: Any
    share: Real
    options: int | None  # None for a real number


class Draw:
    """The source of a scope's random inputs at one point.

    To move a point, `replay` fixes some draws' values and `shares` fixes others' places in their
    ranges. Both are keyed by the order of drawing.
    """

    def __init__(
        self, point: int, replay: Mapping[int, Any] = {}, shares: Mapping[int, Real] = {}
    ) -> None:
        self._point = point
        self._replay = replay
        self._shares = shares
        self._closed = False
        self.drawn: list[Drawn] = []

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if low > high:
            raise ValueError(f"cannot draw an integer from {low} to {high}")
        options = int(high - low + 1)
        place = self._shares.get(len(self.drawn), share(len(self.drawn), self._point))
        return int(self._keep(int(low) + int(place * options), place, options))

    def real(self, low: Real, high: Real) -> Real:
        """A number strictly between `low` and `high`."""
        position = len(self.drawn)
        seeded = share(position, self._point)
        number, place = _between(low, high, seeded, self._shares.get(position))
        return self._keep(copied(number), place, None)

    def integers(self, count: int, low: int, high: int) -> list[int]:
        """`count` whole numbers from `low` to `high`, both included."""
        return [self.integer(low, high) for _ in range(count)]

    def reals(self, count: int, low: Real, high: Real) -> list[Real]:
        """`count` numbers strictly between `low` and `high`."""
        return [self.real(low, high) for _ in range(count)]

    def vector(self, size: int, low: Real = -2, high: Real = 2) -> Value:
        """A column of numbers between `low` and `high`, as an `mp.matrix`."""
        return self.matrix(size, 1, low, high)

    def matrix(self, rows: int, columns: int, low: Real = -2, high: Real = 2) -> Value:
        """An `mp.matrix` of numbers between `low` and `high`."""
        return mp.matrix([self.reals(columns, low, high) for _ in range(rows)])

    def positive_definite(self, size: int) -> Value:
        """A symmetric `mp.matrix` whose diagonal outweighs the rest of each row.

        A derivative by it moves each entry alone, as the usual rules of matrix calculus assume.
        """
        matrix = mp.zeros(size)
        for i in range(size):
            matrix[i, i] = self.real(size - mp.mpf(3) / 4, size + 1)
            for j in range(i):
                matrix[i, j] = self.real(-1, 1)
                matrix[j, i] = self._keep(copied(matrix[i, j]), 0, options=1)
        return matrix

    def probabilities(self, size: int) -> list[Real]:
        """Positive numbers that add up to 1."""
        weights = self.reals(size, 1, 9)
        total = mp.fsum(weights)
        return [weight / total for weight in weights]

    def choice(self, options: Sequence[Option]) -> Option:
        """One of the options."""
        return options[self.integer(0, len(options) - 1)]

    def close(self) -> None:
        """The scope has returned. A later draw would depend on which formula came first."""
        self._closed = True

    def _keep(self, value: Any, place: Real, options: int | None) -> Any:
        if self._closed:
            raise ValueError("draw in the scope's own body, and not in a function that it returns")
        value = self._replay.get(len(self.drawn), value)
        self.drawn.append(Drawn(value, place, options))
        return value


@dataclass(frozen=True)
class Scope:
    """A function from draws to symbols, with a sentence that tells readers what it covers."""

    function: Callable[[Draw], Symbols]
    about: str


def scope(function: Callable[[Draw], Symbols]) -> Scope:
    """Declare a scope. Its docstring is shown to readers."""
    return Scope(function, " ".join((inspect.getdoc(function) or "").split()))
