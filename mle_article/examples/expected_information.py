"""Fisher information: its two forms, its rules, worked models, and a choice of instruments."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from mpmath import mp
from scipy import special

from mle_article.examples.coin_shrinkage import best_chance, heads
from mle_article.figures import BLUE, GREY, ORANGE, Figure, figure, label
from mle_article.fitting import fit_normal
from mle_article.formulas import (
    Draw,
    Random,
    Real,
    Symbols,
    continuous,
    discrete,
    remembered,
    scope,
)
from mle_article.verify import computed, derived, given

sds = given([1, 10], source="constructed", about="The standard deviation of each instrument.")
NAMES = "fine", "rough"

# First routes fit one reading from each instrument. Second routes start from the density.
errors = np.array([fit_normal([0], sd=sd).standard_errors["mean"] for sd in sds.value])


def log_density_slope(reading: Real, sd: Real, order: int) -> Real:
    """A derivative with respect to the mean, at a true mean of 0."""
    return mp.diff(lambda mu: mp.log(mp.npdf(reading, mu, sd)), 0, order)


def score_variance(sd: Real) -> Real:
    def weighted(reading: Real) -> Real:
        return log_density_slope(reading, sd, 1) ** 2 * mp.npdf(reading, 0, sd)

    with mp.workdps(30):
        return 2 * mp.quad(weighted, [0, 13 * sd])


def chance_within(reach: Real, sd: Real) -> Real:
    return 2 * mp.quad(lambda reading: mp.npdf(reading, 0, sd), [0, reach])


observed = {
    name: computed(
        error**-2, check=-log_density_slope(0, sd, 2), about=f"The information in a {name} reading."
    )
    for name, error, sd in zip(NAMES, errors, sds.exact, strict=True)
}
expected = computed(
    np.mean(errors**-2),
    check=mp.fsum(map(score_variance, sds.exact)) / 2,
    about="The information expected before the toss.",
)
expected_error = derived(
    lambda expected: 1 / mp.sqrt(expected),
    expected,
    digits=3,
    about="The standard error that the expected information suggests.",
)
covers = {
    name: computed(
        1 - 2 * special.ndtr(-2 * expected_error.value / error),
        check=chance_within(2 * expected_error.exact, sd),
        digits=3,
        percent=True,
        about=f"How often a {name} reading is within 2/√I of the truth.",
    )
    for name, error, sd in zip(NAMES, errors, sds.exact, strict=True)
}
observed_covers = computed(
    1 - 2 * special.ndtr(-2),
    check=chance_within(2, 1),
    digits=3,
    percent=True,
    about="How often a reading from either instrument is within 2/√J of the truth.",
)


def information(f: Callable[[Any, Real], Real], outcomes: Sequence[Any]) -> Callable[[Real], Real]:
    """The mean square of the score, summed over the outcomes of the mass function f."""
    return lambda theta: mp.fsum(mp.diff(partial(f, x), theta) ** 2 / f(x, theta) for x in outcomes)


def derivatives(data: Random, f: Callable[[Real, Real], Real]) -> Symbols:
    """The log-likelihood, the score and the observed information, from the density f."""

    def slope(x: Real, theta: Real, order: int) -> Real:
        return mp.diff(lambda t: mp.log(f(x, t)), theta, order)

    return {
        r"\ell": data.map(lambda x: lambda theta: mp.log(f(x, theta))),
        "U": data.map(lambda x: lambda theta: slope(x, theta, 1)),
        "J": data.map(lambda x: lambda theta: -slope(x, theta, 2)),
    }


def from_log_odds(phi: Real) -> Real:
    return 1 / (1 + mp.exp(-phi))


@scope
def any_model(draw: Draw) -> Symbols:
    """A model with three outcomes whose chances bend arbitrarily with θ, and any estimator."""
    theta, outcomes = draw.real(-1, 1), range(3)
    linear, square = draw.reals(3, -4, 4), draw.reals(3, -0.3, 0.3)
    # Answers that nearly follow the score come close to the bound, where a slip in it would show.
    answers = [a / 2 + draw.real(-0.1, 0.1) for a in linear]

    @remembered
    def weights(theta: Real) -> list[Real]:
        return [mp.exp(a * theta + b * theta**2) for a, b in zip(linear, square, strict=True)]

    def f(x: Real, theta: Real) -> Real:
        return weights(theta)[int(x)] / mp.fsum(weights(theta))

    data = discrete(outcomes, lambda x: f(x, theta), at=theta)
    return {
        **derivatives(data, f),
        "I": information(f, outcomes),
        r"\theta": theta,
        "f": f,
        "S": list(outcomes),
        "X": data,
        "T": data.map(lambda x: answers[int(x)]),
        "t": lambda x: answers[int(x)],
        "g": lambda theta: mp.fsum(answers[x] * f(x, theta) for x in outcomes),
    }


@scope
def two_rules(draw: Draw) -> Symbols:
    """Every sample of n draws from a model with three outcomes, and any curved change of scale."""
    n, weights, bend = draw.integer(2, 3), draw.reals(3, -2, 2), draw.real(0.3, 1)
    samples = list(product(range(3), repeat=n))

    def f(x: int, theta: Real) -> Real:
        return mp.exp(weights[x] * theta) / mp.fsum(mp.exp(w * theta) for w in weights)

    def joint(sample: tuple[int, ...], theta: Real) -> Real:
        return mp.fprod(f(x, theta) for x in sample)

    def h(phi: Real) -> Real:
        return mp.sinh(bend * phi)

    return {
        "n": n,
        r"\theta": draw.real(-1, 1),
        r"\phi": draw.real(-1, 1),
        "h": h,
        "I_1": information(f, range(3)),
        "I": information(joint, samples),
        r"I_\phi": information(lambda sample, phi: joint(sample, h(phi)), samples),
    }


@scope
def poisson(draw: Draw) -> Symbols:
    """One Poisson count with any mean, summed until the rest is negligible."""
    mean, outcomes = draw.real(0.2, 1.5), range(mp.dps)

    def f(x: Real, lam: Real) -> Real:
        return mp.exp(-lam) * lam**x / mp.factorial(x)

    count = discrete(outcomes, lambda x: f(x, mean), at=mean)
    return {
        **derivatives(count, f),
        r"\lambda": mean,
        r"\phi": mp.sqrt(mean),
        "X": count,
        "I_1": information(f, outcomes),
        r"I_\phi": information(lambda x, phi: f(x, phi**2), outcomes),
    }


@scope
def gamma_scale(draw: Draw) -> Symbols:
    """One gamma observation with a known shape a and any scale θ."""
    shape, scale = draw.integer(2, 5), draw.real(0.5, 3)

    def f(x: Real, theta: Real) -> Real:
        return x ** (shape - 1) * mp.exp(-x / theta) / (mp.gamma(shape) * theta**shape)

    def mean_square_score(theta: Real) -> Real:
        # Gauss–Laguerre nodes are exact here: the integrand is a polynomial times exp(−x/θ).
        nodes, weights = mp.gauss_quadrature(4, "laguerre")
        terms = [mp.diff(partial(f, theta * u), theta) ** 2 / f(theta * u, theta) for u in nodes]
        return theta * mp.fsum(
            w * mp.exp(u) * t for u, w, t in zip(nodes, weights, terms, strict=True)
        )

    wait = continuous(lambda x: f(x, scale), 0, mp.inf, at=scale)
    return {
        **derivatives(wait, f),
        "a": shape,
        r"\theta": scale,
        "X": wait,
        "I_1": mean_square_score,
    }


@scope
def coin(draw: Draw) -> Symbols:
    """The binomial count of heads, for any chance and three to six tosses."""
    n, p = draw.integer(3, 6), draw.real(0.1, 0.9)
    count = heads(n, p)

    def f(k: Real, p: Real) -> Real:
        return mp.binomial(n, k) * p**k * (1 - p) ** (n - k)

    return {
        **derivatives(count, f),
        "I": information(f, range(n + 1)),
        "n": n,
        "p": p,
        "K": count,
        r"\hat p": count.map(lambda k: best_chance(k, n)),
        r"\phi": mp.log(p / (1 - p)),
        "h": from_log_odds,
        r"I_\phi": information(lambda k, phi: f(k, from_log_odds(phi)), range(n + 1)),
    }


@scope
def coin_at_peak(draw: Draw) -> Symbols:
    """Six tosses with one to five heads, and the estimate found by root-finding."""
    n, k = 6, draw.integer(1, 5)

    def slope(count: int, p: Real, order: int) -> Real:
        return mp.diff(lambda q: mp.log(q**count * (1 - q) ** (n - count)), p, order)

    return {
        "n": n,
        r"\hat p": mp.findroot(lambda p: slope(k, p, 1), (0.05, 0.95), solver="anderson"),
        "J": lambda p: -slope(k, p, 2),
        "I": lambda p: mp.fsum(
            mp.binomial(n, j) * p**j * (1 - p) ** (n - j) * slope(j, p, 1) ** 2
            for j in range(n + 1)
        ),
    }


@figure("information-slope-and-curvature", height=4.8)
def slopes_and_curvature(figure: Figure) -> None:
    """Normal log-likelihoods whose sample means lie one standard error either side of the truth."""
    panels = figure.subplots(2, sharex=True, sharey=True)
    mu, near = np.linspace(-1.5, 1.5, 101), np.array([-0.3, 0.3])
    for axes, n in zip(panels, (4, 16), strict=True):
        for side, colour, dashes in (-1, BLUE, "-"), (1, ORANGE, "--"):
            sample = np.full(n, side / np.sqrt(n))
            fit = fit_normal(sample, sd=1)
            axes.plot(mu, fit.profile("mean", mu) - fit.profile("mean", 0), color=colour, ls=dashes)
            slope = sample.sum()
            axes.plot(near, slope * near, color=colour, lw=5, alpha=0.35)
            text = f"slope {slope:+.0f}".replace("-", "−")
            label(axes, side * 0.42, 1.15, text, colour, ha="left" if side > 0 else "right")
        axes.axvline(0, color=GREY, lw=1, ls=":")
        axes.set(title=f"n = {n}: curvature {n}", xlim=(-1.5, 1.5), ylim=(-2.5, 1.6))
    panels[1].set_xlabel("mean μ (the truth is 0)")
    figure.supylabel("ℓ(μ) − ℓ(0)", size=12)
