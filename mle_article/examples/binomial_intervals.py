"""Wald, score and likelihood intervals for ten trials, with their exact coverage.

First routes find each interval's ends and ask whether p lies between them. Second routes start
from the test that the interval inverts.
"""

from collections.abc import Callable
from functools import cache
from math import comb

import numpy as np
from mpmath import mp
from scipy import special

from mle_article.examples.waits_standard_error import level, z
from mle_article.examples.wilks_statistic import drop
from mle_article.figures import BLUE, GREEN, GREY, ORANGE, Figure, dot, figure, label
from mle_article.fitting import fit_binomial
from mle_article.formulas import Draw, Real, Symbols, normal, scope
from mle_article.verify import Floats, computed, given

n = given(10, source="constructed", about="The number of seeds sown.")
k = given(2, source="constructed", about="The number that sprout.")
truth = given(0.2, source="constructed", about="A true p at which to work out the coverage.")
tested = given(0.5, source="constructed", about="The value of p under test.")
METHODS = "wald", "score", "likelihood"
ROUND_DROP = 2

counts = np.arange(n.value + 1)
shares = counts / n.value
fits = [fit_binomial(int(count), n.value) for count in counts]
variances, pull = shares * (1 - shares) / n.value, z.value**2 / n.value
SIDES = np.array([[-1], [1]])
ENDS = {  # a row of lower ends and a row of upper ends, with a column for each count
    "wald": shares + SIDES * z.value * np.sqrt(variances),
    "score": (shares + pull / 2 + SIDES * np.sqrt(z.value**2 * variances + pull**2 / 4))
    / (1 + pull),
    "likelihood": np.array([fit.interval("p", level.value) for fit in fits]).T,
}


def masses(p: Floats | float) -> Floats:
    return np.asarray(special.comb(n.value, counts) * p**counts * (1 - p) ** (n.value - counts))


def coverage_at(method: str, p: float) -> float:
    low, high = ENDS[method]
    return float(masses(p)[(low <= p) & (p <= high)].sum())


def exact_mass(count: int, p: Real) -> Real:
    return comb(n.value, count) * p**count * (1 - p) ** (n.value - count)


def statistic(method: str, count: int, p: Real) -> Real:
    """The test statistic for p, on the chi-squared scale."""
    share = mp.mpf(count) / n.value
    if method == "likelihood":
        return 2 * mp.log(exact_mass(count, share) / exact_mass(count, p))
    at = share if method == "wald" else p
    return n.value * (share - p) ** 2 / (at * (1 - at)) if 0 < at < 1 else mp.inf


def bisect(inside: Callable[[Real], bool], inner: Real, outer: Real) -> Real:
    for _ in range(32):
        middle = (inner + outer) / 2
        inner, outer = (middle, outer) if inside(middle) else (inner, middle)
    return inner


@cache
def exact_ends(method: str, count: int) -> list[Real]:
    """The furthest p on each side that the test does not reject."""
    share = mp.mpf(count) / n.value
    limits = (-1, 2) if method == "wald" else (0, 1)
    return [
        share
        if limit == share
        else bisect(lambda p: statistic(method, count, p) <= z.exact**2, share, mp.mpf(limit))
        for limit in limits
    ]


def exact_coverage(method: str, cut: Real) -> Real:
    kept = [j for j in range(n.value + 1) if statistic(method, j, truth.exact) <= cut]
    return mp.fsum(exact_mass(j, truth.exact) for j in kept)


ends = {
    method: [
        computed(first, check=second, places=3, about=f"An end of the 95% {method} interval.")
        for first, second in zip(ENDS[method][:, k.value], exact_ends(method, k.value), strict=True)
    ]
    for method in METHODS
}
coverage = {
    method: computed(
        coverage_at(method, truth.value),
        check=exact_coverage(method, z.exact**2),
        places=1,
        percent=True,
        about=f"The coverage of the 95% {method} interval for ten trials with p = 0.2.",
    )
    for method in METHODS
}


def average_coverage(method: str) -> float:
    """The area under the coverage curve, by the midpoint rule on a fine grid."""
    p = (np.arange(20_000)[:, None] + 0.5) / 20_000
    low, high = ENDS[method]
    return float((masses(p) * ((low <= p) & (p <= high))).sum(axis=1).mean())


def exact_average_coverage(method: str) -> Real:
    """The same area as a sum of beta integrals, one for each count."""
    area = mp.zero
    for j in range(n.value + 1):
        low, high = exact_ends(method, j)
        area += mp.binomial(n.value, j) * mp.betainc(
            j + 1, n.value - j + 1, max(low, 0), min(high, 1)
        )
    return area


average = {
    method: computed(
        average_coverage(method),
        check=exact_average_coverage(method),
        places=1,
        percent=True,
        about=f"The {method} interval's coverage for ten trials, averaged over p from 0 to 1.",
    )
    for method in METHODS
}

drops = np.array([fit.log_likelihood - fit.profile("p", truth.value) for fit in fits])
round_coverage = computed(
    masses(truth.value)[drops <= ROUND_DROP].sum(),
    check=exact_coverage("likelihood", 2 * ROUND_DROP),
    places=1,
    percent=True,
    about="The coverage of a drop of 2, for ten trials with p = 0.2.",
)
round_normal_coverage = computed(
    special.chdtr(1, 2 * ROUND_DROP),
    check=mp.erf(mp.sqrt(ROUND_DROP)),
    places=2,
    percent=True,
    about="The coverage of a drop of 2, for a normal mean with known variance.",
)
none_drop = computed(
    drops[0],
    check=-n.value * mp.log(1 - truth.exact),
    digits=3,
    about="How far ℓ(0.2) lies under the peak when no seed sprouts.",
)
none_chance = computed(
    special.bdtr(0, n.value, truth.value),
    check=(1 - truth.exact) ** n.value,
    places=1,
    percent=True,
    about="The chance that no seed sprouts, when p = 0.2.",
)
none_upper = computed(
    ENDS["likelihood"][1, 0],
    check=1 - mp.exp(-drop["d1"].exact / n.value),
    places=3,
    about="The upper end of the likelihood interval when no seed sprouts.",
)

fit, p0 = fits[k.value], tested.value
score = k.value / p0 - (n.value - k.value) / (1 - p0)
STATISTICS = {
    "wald": ((fit.estimates["p"] - p0) / fit.standard_errors["p"]) ** 2,
    "score": score**2 * p0 * (1 - p0) / n.value,
    "likelihood": 2 * (fit.log_likelihood - fit.profile("p", p0)),
}
p_value = {
    method: computed(
        special.chdtrc(1, STATISTICS[method]),
        check=mp.erfc(mp.sqrt(statistic(method, k.value, tested.exact) / 2)),
        places=4,
        about=f"The {method} test's p-value for p = 0.5.",
    )
    for method in METHODS
}
binomial_p_value = computed(
    2 * special.bdtr(k.value, n.value, p0),
    check=mp.fsum(
        exact_mass(j, tested.exact) for j in range(n.value + 1) if min(j, n.value - j) <= k.value
    ),
    places=4,
    about="The chance, if p = 0.5, of a count at least as far from five as ours.",
)


@scope
def any_count(draw: Draw) -> Symbols:
    """One to nine successes in ten trials, and any p; U, J and I come from the mass function."""
    count = draw.integer(1, 9)

    def ell(p: Real, j: int = count, order: int = 0) -> Real:
        return mp.diff(lambda q: mp.log(exact_mass(j, q)), p, order)

    def expected(p: Real) -> Real:
        return -mp.fsum(exact_mass(j, p) * ell(p, j, 2) for j in range(n.value + 1))

    return {
        "n": n.value,
        "p": draw.real(0, 1),
        r"\hat p": mp.findroot(lambda p: ell(p, order=1), (0.05, 0.95), solver="anderson"),
        "U": lambda p: ell(p, order=1),
        "J": lambda p: -ell(p, order=2),
        "I": expected,
    }


@scope
def no_successes(draw: Draw) -> Symbols:
    """Ten failures and any drop c; the upper end is searched for on the log-likelihood."""
    c = draw.real(0.5, 4)

    def ell(p: Real) -> Real:
        return mp.log(exact_mass(0, p))

    upper = mp.findroot(lambda p: ell(p) + c, (0.01, 0.5), solver="anderson")
    return {"c": c, "p": draw.real(0, 1), r"\ell": ell, "p^*": upper}


@scope
def any_drop(draw: Draw) -> Symbols:
    """A standard normal variable Z, and any drop c."""
    return {"c": draw.real(0.3, 4), "Z": normal(0, 1)}


@figure("likelihood-interval-cut", height=3.2)
def the_cut(figure: Figure) -> None:
    """The log-likelihood for two successes in ten, cut to give the 95% interval."""
    axes = figure.subplots()
    p = np.linspace(0.01, 0.66, 131)
    cut, (low, high) = -drop["d1"].value, ends["likelihood"]
    axes.plot(p, fit.profile("p", p) - fit.log_likelihood, color=BLUE)
    axes.axhline(cut, color=GREY, lw=1, ls="--")
    axes.fill_between([low.value, high.value], -4, cut, color=BLUE, alpha=0.12, lw=0)
    dot(axes, [low.value, fit.estimates["p"], high.value], [cut, 0, cut], BLUE)
    label(axes, low.value + 0.012, cut - 0.3, low.text, BLUE)
    label(axes, high.value - 0.012, cut - 0.3, high.text, BLUE, ha="right")
    label(axes, (low.value + high.value) / 2, -3.3, f"{level.text} interval", BLUE, ha="center")
    label(axes, 0.25, cut + 0.25, f"drop of {drop['d1'].text}", GREY, ha="center")
    axes.set(xlim=(0, 0.68), ylim=(-4, 0.3), yticks=range(-4, 1))
    axes.set(xlabel="chance of sprouting p", ylabel="relative log-likelihood")


@figure("binomial-interval-coverage", height=5.8)
def coverage_curves(figure: Figure) -> None:
    """Each interval's exact coverage for ten trials, drawn on both sides of every jump."""
    panels = figure.subplots(3, sharex=True, sharey=True)
    for axes, method, colour in zip(panels, METHODS, (ORANGE, GREEN, BLUE), strict=True):
        jumps = ENDS[method].ravel()
        p = np.sort(np.concatenate([np.linspace(0, 1, 201), jumps - 1e-9, jumps + 1e-9]))
        p = p[(p > 0) & (p < 1)]
        axes.axhline(100 * level.value, color=GREY, lw=1, ls="--")
        axes.plot(p, [100 * coverage_at(method, at) for at in p], color=colour, lw=1.5)
        dot(axes, truth.value, 100 * coverage[method].value, colour)
        words = f"{method.capitalize()}: average {average[method].text}"
        label(axes, 0.5, 68, words, colour, ha="center")
        axes.set(xlim=(0, 1), ylim=(60, 101), yticks=[65, 80, 95])
    panels[1].set_ylabel("coverage (%)")
    panels[2].set_xlabel("true p")
