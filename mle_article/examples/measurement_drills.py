"""Drills for the continuous distributions whose range is fixed, each in twenty seeded versions.

First routes use the catalogue's formulas. Second routes search the log-likelihood, less any term
that is free of the parameters. Where there are two, the best value of the first is the same
whatever the second, so they are found in turn.
"""

from collections.abc import Sequence

import numpy as np
from mpmath import mp
from numpy.random import Generator

from mle_article.examples._drills import (
    SIZES,
    across,
    answer,
    around,
    clear_drill,
    data,
    error_at,
    known,
    mean_of,
    peak,
    slip,
    total_of,
)
from mle_article.formulas import Real
from mle_article.verify import Version, computed, derived


def normal_peak(sample: Sequence[Real]) -> tuple[Real, Real]:
    """The mean and the variance at which a normal sample is likeliest."""

    def squares(mu: Real) -> Real:
        return mp.fsum((xi - mu) ** 2 for xi in sample)

    mu = peak(lambda mu: -squares(mu), across(sample))
    n, least = len(sample), squares(mu)
    return mu, peak(lambda v: -(n * mp.log(v) + least / v) / 2, SIZES)


@clear_drill(seed=1)
def normal(rng: Generator) -> Version:
    x = data(rng.normal(rng.uniform(20, 60), 4, 5), "Five weights, in grams.")
    mu, search = normal_peak(x.exact)
    variance = answer(x.value.var(), search, "The MLE of σ².", digits=4)
    return {
        "x": x,
        "total": total_of(x),
        "squares": derived(lambda x: mp.fdot(x, x), x, about="The total of the squares."),
        "mean": answer(x.value.mean(), mu, "The MLE of μ."),
        "variance": variance,
        "unbiased": slip(lambda v: v * 5 / 4, variance, about="n − 1 is the divisor."),
        "root": slip(mp.sqrt, variance, about="the standard deviation."),
    }


@clear_drill(seed=2)
def laplace(rng: Generator) -> Version | None:
    draws = rng.laplace(rng.uniform(30, 80), 7, 5).round()
    if draws.min() <= 0 or len(set(draws)) < 5:
        return None
    x = data(draws, "Five readings.")

    def distance(mu: Real) -> Real:
        return mp.fsum(abs(xi - mu) for xi in x.exact)

    mu = min(around(x.exact), key=distance)
    least = distance(mu)
    centre = answer(np.median(x.value), mu, "The MLE of μ.")
    formula = np.abs(x.value - centre.value).mean()
    search = peak(lambda b: -5 * mp.log(b) - least / b, SIZES)
    return {
        "x": x,
        "ordered": data(np.sort(draws), "The same, in order."),
        "centre": centre,
        "distance": derived(
            lambda x, mu: mp.fsum(abs(xi - mu) for xi in x), x, centre, about="Total distance."
        ),
        "scale": answer(formula, search, "The MLE of b."),
        "average": slip(lambda x: mp.fsum(x) / 5, x, about="the sample mean."),
    }


@clear_drill(seed=3)
def cauchy(rng: Generator) -> Version:
    x = data(rng.integers(1, 10) + np.array([0, rng.integers(3, 10)]), "Two observations.")

    def ell(theta: Real) -> Real:
        return -mp.log(mp.fprod(1 + (xi - theta) ** 2 for xi in x.exact))

    formula = x.value.mean() + np.sqrt(np.ptp(x.value) ** 2 / 4 - 1)
    middle = mean_of(x)
    # There are two peaks, so the search keeps to the right of the dip between them.
    search = peak(ell, across([middle.exact, x.exact[1]]))
    larger = computed(formula, check=search, places=2, about="The larger MLE of θ.")
    return {
        "x": x,
        "middle": middle,
        "half_gap": derived(lambda x: (x[1] - x[0]) / 2, x, about="Half the gap between them."),
        "larger": larger,
        "smaller": slip(lambda m, t: 2 * m - t, middle, larger, about="the smaller MLE."),
    }


@clear_drill(seed=4, rounded=["rate", "error"])
def exponential(rng: Generator) -> Version | None:
    draws = rng.exponential(rng.uniform(2, 9), 5).round(1)
    if draws.min() == 0:
        return None
    x = data(draws, "Five waits, in minutes.", places=1)
    total = total_of(x)

    def ell(rate: Real) -> Real:
        return 5 * mp.log(rate) - rate * total.exact

    rate = answer(1 / x.value.mean(), peak(ell, SIZES), "The MLE of λ.")
    error = error_at(ell, rate.exact)
    return {
        "x": x,
        "total": total,
        "rate": rate,
        "error": answer(rate.value / np.sqrt(5), error, "Its standard error."),
        "average": slip(lambda rate: 1 / rate, rate, about="the mean wait."),
        "variance": slip(lambda rate: rate**2 / 5, rate, about="no square root is taken."),
    }


@clear_drill(seed=5, rounded=["rate"])
def gamma(rng: Generator) -> Version:
    shape = known(rng.integers(2, 7), "The known shape.")
    x = data(rng.gamma(shape.value, rng.uniform(2, 5), 4), "Four repair times.", places=1)
    total = total_of(x)
    search = peak(lambda rate: 4 * shape.exact * mp.log(rate) - rate * total.exact, SIZES)
    rate = answer(shape.value / x.value.mean(), search, "The MLE of λ.")
    return {
        "shape": shape,
        "x": x,
        "total": total,
        "rate": rate,
        "scale": slip(lambda rate: 1 / rate, rate, about="the scale."),
        "no_shape": slip(lambda x: 4 / mp.fsum(x), x, about="the shape is left out."),
    }


@clear_drill(seed=6)
def lognormal(rng: Generator) -> Version | None:
    draws = rng.lognormal(rng.uniform(2, 3), 0.9, 4).round()
    if draws.min() < 2 or np.log(draws).var() < 0.3:  # a small difference needs more digits
        return None
    x = data(draws, "The lengths of four calls, in minutes.")
    logs = np.log(x.value)
    mu, search = normal_peak([mp.log(xi) for xi in x.exact])
    variance = answer(logs.var(), search, "The MLE of σ².")
    return {
        "x": x,
        "logs": derived(lambda x: mp.log(mp.fprod(x)), x, places=5, about="Total of the logs."),
        "squares": derived(
            lambda x: mp.fsum(mp.log(xi) ** 2 for xi in x), x, places=5, about="Of their squares."
        ),
        "mu": answer(logs.mean(), mu, "The MLE of μ."),
        "variance": variance,
        "log_of_mean": slip(lambda x: mp.log(mp.fsum(x) / 4), x, about="the log of the mean."),
        "unbiased": slip(lambda v: v * 4 / 3, variance, about="n − 1 is the divisor."),
    }


@clear_drill(seed=7, rounded=["scale"])
def rayleigh(rng: Generator) -> Version:
    x = data(np.ceil(rng.rayleigh(rng.uniform(3, 9), 4)), "Four misses, in centimetres.")
    squares = derived(lambda x: mp.fdot(x, x), x, about="The total of the squares.")
    search = peak(lambda sigma: -8 * mp.log(sigma) - squares.exact / (2 * sigma**2), SIZES)
    scale = answer(np.sqrt(np.mean(x.value**2) / 2), search, "The MLE of σ.")
    return {
        "x": x,
        "squares": squares,
        "scale": scale,
        "no_two": slip(lambda s: s * mp.sqrt(2), scale, about="n is the divisor."),
        "square": slip(lambda s: s**2, scale, about="no square root is taken."),
    }


@clear_drill(seed=8, rounded=["scale"])
def weibull(rng: Generator) -> Version | None:
    shape = known(rng.integers(2, 5), "The known shape.")
    draws = np.ceil(rng.uniform(4, 9) * rng.weibull(shape.value, 4))
    if draws.std() < draws.mean() / 4:  # or the mean would be too near the answer
        return None
    x, beta = data(draws, "Four lifetimes, in years."), shape.exact
    formula = np.mean(x.value**shape.value) ** (1 / shape.value)
    powers = derived(
        lambda x, b: mp.fsum(xi**b for xi in x), x, shape, about="Total of the powers."
    )
    search = peak(lambda eta: -4 * beta * mp.log(eta) - powers.exact / eta**beta, SIZES)
    return {
        "shape": shape,
        "x": x,
        "powers": powers,
        "scale": answer(formula, search, "The MLE of η."),
        "no_root": slip(lambda t: t / 4, powers, about="no root is taken."),
        "average": slip(lambda x: mp.fsum(x) / 4, x, about="the sample mean."),
    }


@clear_drill(seed=9, rounded=["shape"])
def inverse_gaussian(rng: Generator) -> Version | None:
    draws = np.ceil(rng.wald(rng.uniform(4, 9), 8, 4))
    if draws.std() < draws.mean() / 2:  # a small difference needs more digits
        return None
    x = data(draws, "Four times, in seconds.")
    total, reciprocals = mp.fsum(x.exact), mp.fsum(1 / xi for xi in x.exact)

    def spread(mu: Real) -> Real:
        """The total of (x − μ)²/(μ²x), multiplied out."""
        return total / mu**2 - 8 / mu + reciprocals

    mu = peak(lambda mu: -spread(mu), across(x.exact))
    mean, least = x.value.mean(), spread(mu)
    formula = 1 / np.mean(1 / x.value - 1 / mean)
    search = peak(lambda shape: 2 * mp.log(shape) - shape * least / 2, SIZES)
    shape = answer(formula, search, "The MLE of λ.")
    return {
        "x": x,
        "mean": answer(mean, mu, "The MLE of μ.", digits=4),
        "reciprocals": derived(
            lambda x: mp.fsum(1 / xi for xi in x), x, places=5, about="Total of the reciprocals."
        ),
        "shape": shape,
        "inverse": slip(lambda shape: 1 / shape, shape, about="its reciprocal."),
    }


@clear_drill(seed=10)
def beta(rng: Generator) -> Version | None:
    draws = rng.beta(rng.uniform(1.5, 5), 1, 4).round(2)
    if not 0 < draws.min() < 0.85 or draws.max() == 1:  # logs near 0 need more places
        return None
    x = data(draws, "Four proportions.", places=2)
    logs = mp.fsum(map(mp.log, x.exact))
    search = peak(lambda alpha: 4 * mp.log(alpha) + (alpha - 1) * logs, SIZES)
    shape = answer(-1 / np.log(x.value).mean(), search, "The MLE of α.")
    return {
        "x": x,
        "logs": derived(
            lambda x: -mp.log(mp.fprod(x)), x, places=5, about="Minus the logs' total."
        ),
        "shape": shape,
        "base_ten": slip(lambda a: a * mp.log(10), shape, about="logarithms are to base 10."),
        "inverse": slip(lambda a: 1 / a, shape, about="its reciprocal."),
    }
