"""Binomial counts when the number of trials and the chance are both unknown."""

from math import comb

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.examples._level_point import level_point
from mle_article.formulas import Draw, Real, Symbols, scope
from mle_article.verify import Floats, computed, given

counts = given([3, 5, 6, 8, 9], source="constructed", about="Birds seen on five visits.")
changed = given([3, 5, 6, 8, 10], source="constructed", about="The same, with one more bird.")


def likelihood(x: list[Real], trials: Real, p: Real) -> Real:
    return mp.fprod(comb(int(trials), int(k)) * p**k * (1 - p) ** (trials - k) for k in x)


def by_grid(x: Floats) -> int:
    """The highest point of the profile likelihood, among all sizes below a thousand."""
    sizes = np.arange(int(max(x)), 1000)[:, None]
    heights = np.sum(stats.binom.logpmf(x, sizes, np.mean(x) / sizes), axis=1)
    return int(sizes[heights.argmax(), 0])


def by_climbing(x: list[Real]) -> int:
    """Add trials until the likelihood falls, searching for the best chance each time."""

    def height(trials: int) -> Real:
        return likelihood(x, trials, level_point(lambda p: likelihood(x, trials, p)))

    trials = int(max(x))
    here = height(trials)
    while (there := height(trials + 1)) > here:
        trials, here = trials + 1, there
    return trials


size = computed(
    by_grid(counts.value), check=by_climbing(list(counts.exact)), about="The MLE of the flock."
)
changed_size = computed(
    by_grid(changed.value),
    check=by_climbing(list(changed.exact)),
    about="The MLE of the flock, after one count is raised by one.",
)


@scope
def any_counts(draw: Draw) -> Symbols:
    """Any counts and any number of trials that allows them; the chance is found by search."""
    x, trials = draw.integers(4, 1, 8), draw.integer(9, 20)
    return {"x": x, "N": trials, r"\hat p": level_point(lambda p: likelihood(x, trials, p))}
