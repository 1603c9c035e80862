"""Drills for the discrete distributions, each in twenty seeded versions.

First routes use the catalogue's formulas. Second routes search the log-likelihood, less any term
that is free of the parameter.
"""

import numpy as np
from mpmath import mp
from numpy.random import Generator

from mle_article.examples._drills import (
    CHANCES,
    SIZES,
    Curve,
    answer,
    clear_drill,
    data,
    error_at,
    known,
    peak,
    slip,
    total_of,
)
from mle_article.formulas import Real
from mle_article.verify import Version, derived


def log_likelihood(successes: Real, failures: Real) -> Curve:
    """Of the chance of success in independent trials, whatever rule brought them to an end."""
    return lambda p: mp.log(p**successes * (1 - p) ** failures)


@clear_drill(seed=1, rounded=["p", "error"])
def bernoulli(rng: Generator) -> Version | None:
    draws = rng.binomial(1, rng.uniform(0.2, 0.8), rng.integers(9, 20))
    if not 1 < draws.sum() < draws.size - 1:
        return None
    x = data(draws, "The trials, with 1 for a success.")
    ell = log_likelihood(x.exact.count(1), x.exact.count(0))
    p = answer(x.value.mean(), peak(ell, CHANCES), "The MLE of p.")
    formula = np.sqrt(p.value * (1 - p.value) / draws.size)
    return {
        "x": x,
        "n": derived(len, x, about="The number of trials."),
        "total": total_of(x),
        "p": p,
        "error": answer(formula, error_at(ell, p.exact), "Its standard error."),
        "odds": slip(lambda p: p / (1 - p), p, about="successes over failures."),
        "one_trial": slip(lambda p: mp.sqrt(p * (1 - p)), p, about="n is left out."),
    }


@clear_drill(seed=2, rounded=["p"])
def binomial(rng: Generator) -> Version:
    m = known(rng.integers(6, 16), "The seeds in each tray.")
    x = data(rng.binomial(m.value, rng.uniform(0.3, 0.8), 5), "How many came up in each.")
    ell = log_likelihood(mp.fsum(x.exact), mp.fsum(m.exact - xi for xi in x.exact))
    formula = x.value.mean() / m.value
    return {
        "m": m,
        "x": x,
        "total": total_of(x),
        "p": answer(formula, peak(ell, CHANCES), "The MLE of p."),
        "per_tray": slip(lambda x: mp.fsum(x) / 5, x, about="the mean count."),
    }


@clear_drill(seed=3, rounded=["rate", "error"])
def poisson(rng: Generator) -> Version:
    x = data(rng.poisson(rng.uniform(2, 12), 6), "The calls in each of six hours.")
    total = total_of(x)

    def ell(rate: Real) -> Real:
        return total.exact * mp.log(rate) - 6 * rate

    rate = answer(x.value.mean(), peak(ell, SIZES), "The MLE of λ.")
    error = error_at(ell, rate.exact)
    return {
        "x": x,
        "total": total,
        "rate": rate,
        "error": answer(np.sqrt(rate.value / 6), error, "Its standard error."),
        "one_count": slip(mp.sqrt, rate, about="n is left out."),
    }


@clear_drill(seed=4, rounded=["p"])
def geometric(rng: Generator) -> Version | None:
    draws = rng.geometric(rng.uniform(0.1, 0.4), 5)
    if draws.sum() < 7:
        return None
    x = data(draws, "The throws that each player took, the hit included.")
    ell = log_likelihood(5, mp.fsum(xi - 1 for xi in x.exact))
    formula, total = 1 / x.value.mean(), total_of(x)
    return {
        "x": x,
        "total": total,
        "p": answer(formula, peak(ell, CHANCES), "The MLE of p."),
        "as_failures": slip(lambda t: 5 / (5 + t), total, about="each throw is taken for a miss."),
    }


@clear_drill(seed=5, rounded=["p"])
def negative_binomial(rng: Generator) -> Version | None:
    r = known(rng.integers(2, 6), "The sales to be made each day.")
    draws = rng.negative_binomial(r.value, rng.uniform(0.2, 0.5), 4)
    if draws.sum() <= 4 * r.value:  # or the slip would be no probability, and tempt nobody
        return None
    x = data(draws, "The refusals on each of four days.")
    ell = log_likelihood(4 * r.exact, mp.fsum(x.exact))
    formula, total = r.value / (r.value + x.value.mean()), total_of(x)
    return {
        "r": r,
        "x": x,
        "total": total,
        "p": answer(formula, peak(ell, CHANCES), "The MLE of p."),
        "odds": slip(lambda r, t: 4 * r / t, r, total, about="successes over failures."),
    }


@clear_drill(seed=6)
def discrete_uniform(rng: Generator) -> Version:
    x = data(rng.integers(1, rng.integers(20, 90), 5), "The numbers drawn.")
    numbers = [int(xi) for xi in x.exact]

    def likelihood(size: int) -> Real:
        return mp.mpf(size) ** -5 if all(1 <= xi <= size for xi in numbers) else mp.zero

    size = answer(x.value.max(), max(range(1, 100), key=likelihood), "The MLE of N.")
    mean = mp.fsum(range(1, int(size.exact) + 1)) / size.exact
    return {
        "x": x,
        "size": size,
        "mean": answer((size.value + 1) / 2, mean, "The MLE of the mean."),
        "moments": slip(lambda x: 2 * mp.fsum(x) / 5 - 1, x, about="the moment estimate."),
        "average": slip(lambda x: mp.fsum(x) / 5, x, about="the sample mean."),
    }


@clear_drill(seed=7, rounded=["walk", "alike"])
def multinomial(rng: Generator) -> Version | None:
    draws = rng.multinomial(rng.integers(21, 60), [0.5, 0.3, 0.2])
    if draws.min() < 2:  # the question has plural verbs
        return None
    x = data(draws, "How many walk, cycle and take the bus.")
    shares = x.value / x.value.sum()
    # The chance a of walking, and b of cycling if not, range freely and keep the total at 1.
    # The likelihood is then a factor in a alone, times a factor in b alone.
    walk, cycle, bus = x.exact
    a = peak(log_likelihood(walk, cycle + bus), CHANCES)
    b = peak(log_likelihood(cycle, bus), CHANCES)
    chances = [a, (1 - a) * b, (1 - a) * (1 - b)]
    pairs = [(i == j, p * q) for i, p in enumerate(chances) for j, q in enumerate(chances)]
    return {
        "x": x,
        "n": total_of(x),
        "walk": answer(shares[0], a, "The MLE of the chance of walking."),
        "alike": answer(shares @ shares, mp.fdot(pairs), "That of two travelling alike."),
        "odds": slip(lambda x: x[0] / (x[1] + x[2]), x, about="walkers over the rest."),
        "both_walk": slip(lambda x: (x[0] / mp.fsum(x)) ** 2, x, about="only walking counts."),
    }
