"""What the drills share: their data, the choice of versions, and searches of a likelihood."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations, product
from typing import Any

import numpy as np
from mpmath import mp
from numpy.random import Generator
from numpy.typing import ArrayLike

from mle_article.formulas import Real
from mle_article.verify import Floats, Value, Version, computed, derived, drill, given

Curve = Callable[[Real], Real]
Maker = Callable[[Generator], Version | None]

SOURCE = "constructed, by a seeded draw"
WRONG = "A wrong answer: "

CHANCES = mp.linspace(0, 1, 11)  # a grid for a probability
SIZES = [mp.mpf(2) ** k for k in range(-6, 10)]  # and one for a rate, a scale or a shape
STEP = mp.mpf(10) ** -16  # at 50 digits, this leaves a slope 30 and a curvature 15
LAST_STEP = mp.mpf(10) ** -15  # of Newton's method, which leaves an error of about its square
MOST_STEPS = 50


def clear_drill(*, seed: int, rounded: Sequence[str] = ()) -> Callable[[Maker], Version]:
    """A drill in which each slip can be told from the answers, and from the other slips.

    The answers are its computed values. `rounded` names any that the solution prints after ≈, but
    that a draw could make exact. Versions are chosen by exact values alone, because the build runs
    an example again with its floats nudged, and must then meet the same ones.
    """

    def decorate(make: Maker) -> Version:
        def make_clear(rng: Generator) -> Version | None:
            version = make(rng)
            if version is None or any(is_short(version[name].exact) for name in rounded):
                return None
            answers = [one for one in version.values() if one.kind == "computed"]
            slips = [one for one in version.values() if one.about.startswith(WRONG)]
            pairs = chain(product(slips, answers), combinations(slips, 2))
            return None if any(is_close(a.exact, b.exact) for a, b in pairs) else version

        return drill(seed=seed)(make_clear)

    return decorate


def is_short(number: Real) -> bool:
    """Whether four digits hold it all, so that rounding it to three may be needless, or a tie."""
    return bool(mp.nstr(number, 4) == mp.nstr(number, 10))


def is_close(one: Real, other: Real) -> bool:
    """Whether one might pass for the other at three digits, after some careless rounding."""
    return bool(abs(one - other) <= abs(other) / 50)


def data(draws: ArrayLike, about: str, places: int = 0) -> Value[Floats]:
    typed = [f"{draw:.{places}f}" for draw in np.asarray(draws, dtype=float)]
    return given(typed, source=SOURCE, about=about)


def known(draw: Any, about: str) -> Value[int]:
    return given(int(draw), source=SOURCE, about=about)


def total_of(x: Value[Floats]) -> Value[float]:
    return derived(mp.fsum, x, about="The total of the data.")


def mean_of(x: Value[Floats]) -> Value[float]:
    return derived(lambda x: mp.fsum(x) / len(x), x, digits=5, about="The mean of the data.")


def answer(formula: Any, search: Real, about: str, digits: int = 3) -> Value[float]:
    """The article's formula, confirmed by a search of the likelihood."""
    return computed(formula, check=search, digits=digits, about=about)


def slip(formula: Callable[..., Real], *inputs: Value[Any], about: str) -> Value[float]:
    return derived(formula, *inputs, about=WRONG + about)


def slope_and_curvature(curve: Curve, at: Real) -> tuple[Real, Real]:
    left, middle, right = curve(at - STEP), curve(at), curve(at + STEP)
    rise, fall = right - middle, middle - left
    return (rise + fall) / (2 * STEP), (rise - fall) / (STEP * STEP)


def peak(curve: Curve, grid: Sequence[Real]) -> Real:
    """The top of the curve between the ends of the grid, found with no help from any formula.

    Newton's method starts at the highest inner point, and stays between that point's neighbours:
    each slope narrows the range, and a step that would leave it halves it.
    """
    best = max(range(1, len(grid) - 1), key=lambda i: curve(grid[i]))
    low, at, high = grid[best - 1 : best + 2]
    for _ in range(MOST_STEPS):
        slope, curvature = slope_and_curvature(curve, at)
        low, high = (at, high) if slope > 0 else (low, at)
        step = -slope / curvature if curvature < 0 else mp.inf
        if abs(step) < LAST_STEP:
            return at + step
        at = at + step if low < at + step < high else (low + high) / 2
    raise ArithmeticError("the search found no maximum")


def across(sample: Sequence[Real]) -> list[Real]:
    """A grid for a centre, from the least observation to the greatest."""
    return list(mp.linspace(min(sample), max(sample), 5))


def error_at(curve: Curve, best: Real) -> Real:
    """The standard error that the log-likelihood's curvature gives."""
    return 1 / mp.sqrt(-slope_and_curvature(curve, best)[1])


def around(sample: Sequence[Real]) -> Iterable[Real]:
    """Where a likelihood with corners or edges at the data may peak: on them, and either side."""
    gap = mp.mpf(1) / 100
    return [point for xi in sample for point in (xi - gap, xi, xi + gap)]
