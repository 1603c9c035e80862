"""Drills for the distributions with an unknown edge, each in twenty seeded versions.

First routes use the catalogue's formulas. Second routes try the likelihood with its edge on each
observation and on either side, and then search it in any other parameter.
"""

from itertools import product

import numpy as np
from mpmath import mp
from numpy.random import Generator

from mle_article.examples._drills import (
    SIZES,
    answer,
    around,
    clear_drill,
    data,
    mean_of,
    peak,
    slip,
)
from mle_article.formulas import Real
from mle_article.verify import Floats, Value, Version, derived


def flat_likelihood(x: Value[Floats], low: Real, high: Real) -> Real:
    is_possible = low < high and all(low <= xi <= high for xi in x.exact)
    return (high - low) ** -len(x.exact) if is_possible else mp.zero


@clear_drill(seed=1)
def one_end(rng: Generator) -> Version:
    x = data(rng.uniform(0.1, rng.uniform(5, 20), 5), "Five waits, in minutes.", places=1)
    search = max(around(x.exact), key=lambda theta: flat_likelihood(x, 0, theta))
    end = answer(x.value.max(), search, "The MLE of θ.")
    # The mean of the largest of five, when θ is 1, is the area above its distribution function.
    shortfall = 1 - mp.quad(lambda t: t**5, [0, 1], method="gauss-legendre")
    return {
        "x": x,
        "end": end,
        "unbiased": answer(end.value * 6 / 5, end.exact / shortfall, "Made unbiased.", digits=4),
        "moments": slip(lambda x: 2 * mp.fsum(x) / 5, x, about="the moment estimate."),
        "shrunk": slip(lambda end: end * 5 / 6, end, about="the factor is upside down."),
    }


@clear_drill(seed=2)
def two_ends(rng: Generator) -> Version:
    x = data(rng.uniform(10, 60) + rng.uniform(0, 30, 5), "Five journey times, in minutes.")
    a, b = max(product(around(x.exact), repeat=2), key=lambda ends: flat_likelihood(x, *ends))
    low = answer(x.value.min(), a, "The MLE of a.")
    high = answer(x.value.max(), b, "The MLE of b.")
    mean = mp.quad(lambda t: t / (b - a), [a, b], method="gauss-legendre")
    return {
        "x": x,
        "low": low,
        "high": high,
        "mean": answer((low.value + high.value) / 2, mean, "The MLE of the mean."),
        "average": slip(lambda x: mp.fsum(x) / 5, x, about="the sample mean."),
    }


@clear_drill(seed=3)
def shifted(rng: Generator) -> Version:
    x = data(rng.uniform(10, 60) + rng.exponential(10, 5), "Five delivery times, in minutes.")
    total, least = mp.fsum(x.exact), min(x.exact)

    def ell(edge: Real, scale: Real) -> Real:
        return -5 * mp.log(scale) - (total - 5 * edge) / scale if edge <= least else -mp.inf

    edge = max(around(x.exact), key=lambda edge: ell(edge, 1))
    formula = x.value.mean() - x.value.min()
    search = peak(lambda scale: ell(edge, scale), SIZES)
    return {
        "x": x,
        "mean": mean_of(x),
        "edge": answer(x.value.min(), edge, "The MLE of θ."),
        "scale": answer(formula, search, "The MLE of σ."),
    }


@clear_drill(seed=4)
def pareto(rng: Generator) -> Version | None:
    draws = (rng.uniform(12, 60) * (1 + rng.pareto(2, 4))).round()
    if not 1.5 * draws.min() < draws.max() < 300:
        return None
    x = data(draws, "Four incomes, in thousands.")
    logs, least = mp.fsum(map(mp.log, x.exact)), min(x.exact)

    def ell(edge: Real, shape: Real) -> Real:
        return 4 * mp.log(shape) + shape * (4 * mp.log(edge) - logs) if edge <= least else -mp.inf

    search = max(around(x.exact), key=lambda edge: ell(edge, 1))
    edge = answer(x.value.min(), search, "The MLE of θ.")
    formula = 1 / np.log(x.value / edge.value).mean()
    search = peak(lambda shape: ell(edge.exact, shape), SIZES)
    shape = answer(formula, search, "The MLE of α.")
    return {
        "x": x,
        "edge": edge,
        "logs": derived(
            lambda x, t: mp.log(mp.fprod(x) / t**4), x, edge, places=5, about="Total of log(x/θ)."
        ),
        "shape": shape,
        "unscaled": slip(lambda x: 4 / mp.log(mp.fprod(x)), x, about="θ is left out."),
        "inverse": slip(lambda shape: 1 / shape, shape, about="its reciprocal."),
    }
