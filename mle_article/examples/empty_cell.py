"""Two exercises on separation: by luck at eight doses, and in a constructed trial of two groups."""

from collections import Counter
from itertools import product

import numpy as np
from mpmath import mp
from scipy import special, stats

from mle_article.examples._level_point import level_point
from mle_article.examples._testing import (
    maximizer,
    p_value,
)
from mle_article.fitting import fit_logistic_regression
from mle_article.formulas import Draw, Real, Symbols, scope
from mle_article.verify import computed, derived


def splits(outcomes: tuple[int, ...]) -> bool:
    """Whether the outcomes, in order of dose, change at most once."""
    return bool(np.count_nonzero(np.diff(outcomes)) <= 1)


by_luck = computed(
    np.mean([splits(outcomes) for outcomes in product((0, 1), repeat=8)]),
    check=mp.mpf(2 * 7 + 2) / 2**8,
    about="The chance of no MLE: by listing every sequence, and by counting thresholds.",
)
rising_only = derived(
    lambda p: p * 9 / 16,
    by_luck,
    digits=3,
    about="A slip: only the nine sequences that never fall.",
)
mixed_only = derived(
    lambda p: p * 14 / 16, by_luck, digits=3, about="A slip: only the fourteen with both outcomes."
)

TREATED, RECOVERED = [0] * 10 + [1] * 10, [1] * 4 + [0] * 6 + [1] * 10


def log_likelihood(p0: Real, p1: Real) -> Real:
    chances = [p1 if x else p0 for x in TREATED]
    return mp.log(mp.fprod(p if y else 1 - p for p, y in zip(chances, RECOVERED, strict=True)))


def penalized(intercept: Real, slope: Real) -> Real:
    """With half the log of the determinant of the information matrix, built group by group."""
    information = mp.zeros(2)
    for x, patients in Counter(TREATED).items():
        p = mp.sigmoid(intercept + slope * x)
        information += patients * p * (1 - p) * mp.matrix([[1, x], [x, x**2]])
    ell = log_likelihood(mp.sigmoid(intercept), mp.sigmoid(intercept + slope))
    return ell + mp.log(mp.det(information)) / 2


supremum = computed(
    fit_logistic_regression(TREATED, RECOVERED).log_likelihood,
    check=log_likelihood(mp.mpf(4) / 10, 1),
    places=3,
    about="The supremum of ℓ: from the regression, and from each group's share.",
)
shared = level_point(lambda p: mp.exp(log_likelihood(p, p)))
flat = computed(
    np.sum(stats.bernoulli.logpmf(RECOVERED, np.mean(RECOVERED))),
    check=log_likelihood(shared, shared),
    places=3,
    about="The maximum of ℓ with no slope: at the pooled share, and by search.",
)
statistic = derived(
    lambda top, flat: 2 * (top - flat),
    supremum,
    flat,
    places=2,
    about="The likelihood-ratio statistic.",
)
p = p_value(statistic)

firth = computed(
    np.log(10.5 / 0.5 * 6.5 / 4.5),
    check=maximizer(penalized, -0.4, 3)[1],
    places=2,
    about="Firth's slope: by adding a half to each count, and by search.",
)
whole_patient = computed(
    special.logit(11 / 12) - special.logit(5 / 12),
    check=maximizer(
        lambda a, b: 2 * penalized(a, b) - log_likelihood(mp.sigmoid(a), mp.sigmoid(a + b)),
        -0.3,
        2.7,
    )[1],
    places=2,
    about="A slip: the slope with twice the penalty.",
)


@scope
def two_groups(draw: Draw) -> Symbols:
    """The twenty patients, with any chance of recovery in each group."""
    p0, p1 = draw.reals(2, 0.05, 0.95)
    return {"p_0": p0, "p_1": p1, r"\ell": log_likelihood(p0, p1)}
