"""The numbers that end some exercises whose work is otherwise algebra."""

import numpy as np
from mpmath import mp
from scipy import optimize, stats

from mle_article.examples._iid import count_information
from mle_article.examples._level_point import level_point
from mle_article.examples._search import argmax
from mle_article.examples._testing import poisson_mass
from mle_article.verify import computed, derived

# The normal distribution.
fourth_moment = computed(
    stats.norm.moment(4),
    check=2 * mp.quad(lambda z: z**4 * mp.npdf(z), [0, 16]),
    about="The mean of Z⁴ for a standard normal Z: from SciPy, and by integration.",
)
square_variance = derived(lambda m: m - 1, fourth_moment, about="The variance of Z².")

# The supremum of a likelihood that has no maximum.
supremum = computed(
    stats.uniform.pdf(2, scale=2 + 1e-12) ** 3,
    check=mp.mpf(2) ** -3,
    about="The supremum for three uniform waits: just above θ = 2, and as the limit there.",
)

# AIC as a test of one extra parameter.
aic_level = computed(
    stats.chi2.sf(2, 1),
    check=2 * mp.ncdf(-mp.sqrt(2)),
    digits=3,
    about="The level of AIC's test: from χ², and from the normal distribution.",
)
one_tail = derived(lambda p: p / 2, aic_level, digits=3, about="A slip: one normal tail only.")

# Fisher information on other scales.
best_coin = computed(
    argmax(lambda p: stats.bernoulli.var(p), 0, 1),
    check=level_point(lambda p: mp.diff(mp.sigmoid, mp.log(p / (1 - p)))),
    about="The most informative coin: where the score varies most, and where p changes fastest.",
)
root_information = computed(
    stats.poisson(9).expect(lambda count: (2 * count / 3 - 2 * 3) ** 2),
    check=count_information(lambda count, root: poisson_mass(count, root**2), mp.mpf(2)),
    about="The information about √λ in one Poisson count: at λ = 9, and again at λ = 4.",
)


# The power of p whose posterior mode is the fair coin, after eight heads in ten.
def mode_as_chance(power: float) -> float:
    return argmax(lambda p: stats.beta.pdf(p, 9, 3) / (power * p ** (power - 1)), 0.01, 0.99)


fair_power = computed(
    optimize.brentq(lambda power: mode_as_chance(power) - 0.5, 1, 8),
    check=mp.findroot(lambda c: (9 - c) / (11 - c) - mp.mpf(1) / 2, 6),
    digits=3,
    about="That power: from the transformed posterior, and from the formula for its mode.",
)


# The density 2x/θ² with θ = 1, whose largest of n observations is a beta variable.
def moments_win(n: int) -> bool:
    largest = stats.beta(2 * n, 1)
    return bool(9 / 4 * stats.beta.var(2, 1) / n < largest.var() + (largest.mean() - 1) ** 2)


last_win = computed(
    max(filter(moments_win, range(1, 20))),
    check=mp.floor((5 + mp.sqrt(17)) / 4),
    about="The largest n at which the moment estimator wins: by trial, and from a quadratic.",
)

# An exponential fitted to waits that are uniform between 0 and 1.
waits = (np.arange(1000) + 0.5) / 1000
impossible_wait = computed(
    stats.expon.sf(1, *stats.expon.fit(waits, floc=0)),
    check=mp.exp(-2),
    digits=3,
    about="The fitted chance of a wait beyond the limit: from evenly spread waits, and exactly.",
)

# The parametric bootstrap for a uniform endpoint of 1, from five observations.
percentile_coverage = computed(
    stats.beta.sf(1 / stats.beta.ppf(0.975, 5, 1), 5, 1),
    check=0,
    places=0,
    about="How often the percentile interval reaches θ: from the law of the maximum, and never.",
)

# An unbiased estimate of p² from one head in ten tosses.
tosses = np.array([1] + [0] * 9)
one_head = computed(
    np.outer(tosses, tosses)[np.triu_indices(10, 1)].mean(),
    check=mp.binomial(1, 2) / mp.binomial(10, 2),
    places=0,
    about="The share of pairs of tosses that are both heads: by listing them, and by counting.",
)
