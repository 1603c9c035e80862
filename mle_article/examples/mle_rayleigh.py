"""The Rayleigh distribution, with scale σ, fitted to six constructed throws at a target."""

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.examples._continuous import (
    chi_squared_quantile,
    curvature,
    gamma_variable,
    light_tailed,
    log_likelihood,
    peak,
)
from mle_article.figures import BLUE, GREY, INK, ORANGE, Figure, dot, figure, label
from mle_article.formulas import Draw, Real, Symbols, scope
from mle_article.verify import computed, derived, given, simulated

x = given([5, 13, 10, 3, 5, 8], source="constructed", about="How far each throw missed, in cm.")
across = given([3, -12, 6, 0, -4, 8], source="constructed", about="Horizontal errors.")
up = given([4, 5, -8, 3, -3, 0], source="constructed", about="Vertical errors.")
level = given(0.95, source="constructed", percent=True, about="The confidence level.")
n = len(x.exact)


def density(miss: Real, sigma: Real) -> Real:
    return miss / sigma**2 * mp.exp(-(miss**2) / (2 * sigma**2))


def search(sample: list[Real]) -> Real:
    return peak(lambda sigma: log_likelihood(density, sample, sigma))


def distance_holding(share: Real, sigma: Real) -> Real:
    def within(r: Real) -> Real:
        return mp.quad(lambda t: density(t, sigma), [0, r], method="gauss-legendre")

    return mp.findroot(lambda r: within(r) - share, sigma)


# First routes use the article's formulas. Second routes work from the density.
squares = derived(lambda x: mp.fsum(x, squared=True), x, about="The total of the squared misses.")
scale = computed(
    np.sqrt(squares.value / (2 * n)), check=search(x.exact), digits=3, about="The estimate of σ."
)
error = computed(
    scale.value / (2 * np.sqrt(n)),
    check=curvature(density, x.exact, scale.exact)[0, 0] ** -0.5,
    digits=3,
    about="Its standard error.",
)
radius = computed(
    scale.value * np.sqrt(2 * np.log(2)),
    check=distance_holding(mp.mpf(1) / 2, scale.exact),
    digits=3,
    about="The estimated median miss.",
)
interval = [
    computed(
        np.sqrt(squares.value / stats.chi2.ppf((1 + side * level.value) / 2, 2 * n)),
        check=mp.sqrt(squares.exact / chi_squared_quantile((1 + side * level.exact) / 2, 2 * n)),
        digits=3,
        about="An end of the exact interval for σ.",
    )
    for side in (1, -1)
]

# Throws are simulated from their two normal errors, which tests the article's gamma law.
throws = np.random.default_rng(1).normal(size=(40_000, 2 * n))
average_ratio = simulated(
    np.sqrt((throws**2).mean(axis=1)),
    check=mp.gamma(n + mp.mpf(1) / 2) / mp.gamma(n) / mp.sqrt(n),
    about="The average ratio of the estimate to σ, in samples of six.",
)

# The exercise.
winds = given([2, 4, 4, 6], source="constructed", about="Four wind speeds, in metres a second.")
wind_scale = computed(
    stats.rayleigh.fit(winds.value, floc=0)[1], check=search(winds.exact), about="Their σ."
)
wind_square = derived(lambda sigma: sigma**2, wind_scale, about="Its square.")
forgot_two = derived(lambda s: s * mp.sqrt(2), wind_scale, digits=3, about="With n for 2n.")
gust = computed(
    stats.rayleigh.sf(6, scale=wind_scale.value),
    check=mp.quad(lambda t: density(t, wind_scale.exact), [6, 60]),
    digits=3,
    about="The estimated chance of a speed above 6.",
)


@scope
def any_data(draw: Draw) -> Symbols:
    """Any positive sample and any scale, with the estimate found by search."""
    sample = draw.reals(draw.integer(2, 5), 0.5, 6)
    return {
        "n": len(sample),
        "x": sample,
        "t": mp.fsum(sample, squared=True),
        r"\sigma": draw.real(1, 4),
        "L": lambda sigma: mp.fprod(density(miss, sigma) for miss in sample),
        r"\ell": lambda sigma: log_likelihood(density, sample, sigma),
        r"\hat\sigma": search(sample),
    }


@scope
def sampling(draw: Draw) -> Symbols:
    """One distance, and the total T of n squared distances, for any scale."""
    size, sigma = draw.integer(2, 8), draw.real(0.5, 3)
    total = gamma_variable(size, 2 * sigma**2)

    def ell(total: Real) -> object:
        # The data enter the slope only through the total of their squares.
        return lambda sigma: size * mp.log(density(mp.sqrt(total / size), sigma))

    return {
        "n": size,
        r"\sigma": sigma,
        "r": draw.real(0.2, 4),
        "X": light_tailed(lambda miss: density(miss, sigma)),
        "T": total,
        r"\ell": total.map(ell),
        r"\hat\sigma": total.map(lambda total: mp.sqrt(total / (2 * size))),
    }


@figure("rayleigh-target", height=3.9)
def target(figure: Figure) -> None:
    """The throws, one with its two errors marked, and the circle of the fitted median."""
    axes = figure.subplots()
    angles = np.linspace(0, 2 * np.pi, 120)
    axes.plot(radius.value * np.cos(angles), radius.value * np.sin(angles), color=ORANGE, ls="--")
    far = across.value[1], up.value[1]
    axes.plot([0, far[0], far[0]], [0, 0, far[1]], color=GREY, ls=":")
    axes.plot([0, far[0]], [0, far[1]], color=BLUE, lw=1.3)
    axes.plot(0, 0, "+", color=INK, ms=12)
    dot(axes, across.value, up.value, BLUE)
    label(axes, -10.6, 5.4, "miss", BLUE)
    label(axes, -13.2, -1, "two errors", GREY)
    label(axes, 0, 8, f"fitted median miss, {radius.text} cm", ORANGE, ha="center")
    axes.set(xlim=(-14, 11), ylim=(-10, 10), aspect="equal")
    axes.set(xlabel="horizontal error, in cm", ylabel="vertical error, in cm")
