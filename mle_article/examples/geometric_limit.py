"""An exercise: the normal limit for the MLE of a geometric chance, against its exact law."""

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.examples._iid import count_information
from mle_article.examples._testing import binomial_mass
from mle_article.formulas import Draw, Real, Symbols, scope
from mle_article.verify import computed, derived, given

n = given(300, source="constructed", about="The number of geometric counts.")
margin = given("0.02", source="constructed", about="The error allowed.")
P = mp.mpf(1) / 4


def mass(failures: Real, p: Real) -> Real:
    return p * (1 - p) ** failures


def at_most(rolls: Real) -> Real:
    """The total is at most this unless so many rolls hold fewer than n ones."""
    return 1 - mp.fsum(binomial_mass(k, int(rolls), P) for k in range(n.value))


approximate = computed(
    2 * stats.norm.cdf(margin.value, scale=np.sqrt(0.25**2 * 0.75 / n.value)) - 1,
    check=mp.erf(margin.exact * mp.sqrt(n.exact * count_information(mass, P) / 2)),
    places=2,
    about="The normal approximation: from the formula, and from the summed squared score.",
)
one_sided = derived(
    lambda chance: (1 + chance) / 2, approximate, places=2, about="A slip: one tail left in."
)

failures = stats.nbinom(n.value, 0.25)
low = computed(
    failures.sf(n.value / (0.25 - margin.value) - n.value),
    check=1 - at_most(n.exact / (P - margin.exact)),
    places=3,
    about="The chance of too low an estimate: negative binomial, and binomial.",
)
high = computed(
    failures.cdf(n.value / (0.25 + margin.value) - n.value),
    check=at_most(n.exact / (P + margin.exact)),
    places=3,
    about="The chance of too high an estimate: negative binomial, and binomial.",
)
exact = derived(
    lambda low, high: 1 - low - high,
    low,
    high,
    places=3,
    about="The exact chance of being within the margin.",
)


@scope
def one_wait(draw: Draw) -> Symbols:
    """Any chance of success; the information is the mean squared score of one geometric count."""
    return {"p": draw.real(0.5, 0.9), "I_1": lambda p: count_information(mass, p)}
