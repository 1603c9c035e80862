"""Murdock's recall data, and the power and exponential forgetting curves that fit them best."""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.fitting import fit_retention
from mle_article.formulas import Draw, Real, Symbols, scope
from mle_article.verify import Floats, Value, computed, csv_file, derived, given

SOURCE = "Murdock (1961), as given by Myung (2003), Journal of Mathematical Psychology 47, 90-100"
t = given([1, 3, 6, 9, 12, 18], source=SOURCE, about="The delays before recall, in seconds.")
y = given([94, 77, 40, 26, 24, 16], source=SOURCE, about="Correct answers at each delay.")
n = given([100] * 6, source=SOURCE, about="Trials at each delay.")
download = csv_file("forgetting.csv", t=t, correct=y, trials=n)

CURVES = "power", "exponential"
ROWS = range(len(t.exact))
Column = Sequence[Real]
shares = y.value / n.value
exact_shares = [yi / ni for yi, ni in zip(y.exact, n.exact, strict=True)]

# First routes: the fitting library, and NumPy.
fits = {curve: fit_retention(t.value, y.value, n.value, curve) for curve in CURVES}


def chance(curve: str, w1: Floats | float, w2: Floats | float, time: Floats = t.value) -> Floats:
    """The curve's value, which is the chance of recall so long as it is at most 1."""
    return np.asarray(w1 * (time**-w2 if curve == "power" else np.exp(-w2 * time)))


def log_masses(p: Floats) -> Floats:
    """The log of each count's binomial probability."""
    return np.asarray(stats.binom.logpmf(y.value, n.value, p))


fitted = {
    curve: chance(curve, fit.estimates["w1"], fit.estimates["w2"]) for curve, fit in fits.items()
}


# Second routes: the equations for a zero slope, solved in mpmath.
def exact_chance(curve: str, w1: Real, w2: Real, time: Real) -> Real:
    return w1 * (time**-w2 if curve == "power" else mp.exp(-w2 * time))


def clock(curve: str, time: Real) -> Real:
    """The scale of time, u, on which the curve's logarithm is a straight line."""
    return mp.log(time) if curve == "power" else time


def exact_chances(curve: str, w1: Real, w2: Real) -> list[Real]:
    return [exact_chance(curve, w1, w2, ti) for ti in t.exact]


def exact_mass(count: Real, trials: Real, p: Real) -> Real:
    return comb(int(trials), int(count)) * p**count * (1 - p) ** (trials - count)


def exact_log_likelihood(p: Sequence[Real], rows: Sequence[int] = ROWS) -> Real:
    return mp.log(mp.fprod(exact_mass(y.exact[i], n.exact[i], p[i]) for i in rows))


def exact_peak(curve: str, rows: Sequence[int] = ROWS) -> tuple[Real, Real]:
    """Both curves have log p = a − w2 u. Start from the one through the two outermost points."""
    u = [clock(curve, ti) for ti in t.exact]

    def slopes(a: Real, w2: Real) -> list[Real]:
        p = exact_chances(curve, mp.exp(a), w2)
        pulls = [(y.exact[i] - n.exact[i] * p[i]) / (1 - p[i]) for i in rows]
        return [mp.fsum(pulls), mp.fdot(pulls, [u[i] for i in rows])]

    first, last = rows[0], rows[-1]
    w2 = mp.log(exact_shares[first] / exact_shares[last]) / (u[last] - u[first])
    a, w2 = mp.findroot(slopes, (mp.log(exact_shares[first]) + w2 * u[first], w2))
    return mp.exp(a), w2


peaks = {curve: exact_peak(curve) for curve in CURVES}
exact_fitted = {curve: exact_chances(curve, *peaks[curve]) for curve in CURVES}


def estimates_of(curve: str) -> list[Value[float]]:
    return [
        computed(first, check=second, about=f"The estimate of {name} for the {curve} curve.")
        for (name, first), second in zip(fits[curve].estimates.items(), peaks[curve], strict=True)
    ]


def squared_error(curve: str, w1: Real, w2: Real, t: Column, y: Column, n: Column) -> Real:
    return mp.fsum((y[i] / n[i] - exact_chance(curve, w1, w2, t[i])) ** 2 for i in ROWS)


def r_squared(curve: str, w1: Value[float], w2: Value[float], **style: Any) -> Value[float]:
    def formula(w1: Real, w2: Real, t: Column, y: Column, n: Column) -> Real:
        mean = mp.fsum(y[i] / n[i] for i in ROWS) / len(ROWS)
        about_mean = mp.fsum((y[i] / n[i] - mean) ** 2 for i in ROWS)
        return 1 - squared_error(curve, w1, w2, t, y, n) / about_mean

    return derived(formula, w1, w2, t, y, n, **style)


def standard_errors_of(curve: str) -> dict[str, Value[float]]:
    """The second route differentiates ℓ numerically, and inverts the observed information."""

    def ell(w1: Real, w2: Real) -> Real:
        return exact_log_likelihood(exact_chances(curve, w1, w2))

    a, b, c = (-mp.diff(ell, peaks[curve], orders) for orders in ((2, 0), (1, 1), (0, 2)))
    covariance = mp.matrix([[a, b], [b, c]]) ** -1
    return {
        name: computed(
            error,
            check=mp.sqrt(covariance[i, i]),
            places=4,
            about=f"The standard error of {name} for the {curve} curve.",
        )
        for i, (name, error) in enumerate(fits[curve].standard_errors.items())
    }


power_w1, power_w2 = estimates_of("power")
exponential_w1, exponential_w2 = estimates_of("exponential")
power_r2, exponential_r2 = (
    r_squared(
        curve, w1, w2, about=f"1 − SSE/SST for the {curve} curve, fitted by maximum likelihood."
    )
    for curve, w1, w2 in [
        ("power", power_w1, power_w2),
        ("exponential", exponential_w1, exponential_w2),
    ]
)
se = {curve: standard_errors_of(curve) for curve in CURVES}
log_likelihood = {
    curve: computed(
        fits[curve].log_likelihood,
        check=exact_log_likelihood(exact_fitted[curve]),
        places=2,
        about=f"The {curve} curve's greatest log-likelihood, binomial coefficients included.",
    )
    for curve in CURVES
}
first_chance = derived(
    lambda w1, w2, t: exact_chance("exponential", w1, w2, t[0]),
    exponential_w1,
    exponential_w2,
    t,
    digits=3,
    about="The fitted exponential curve at one second.",
)
half_life = derived(
    lambda w2: mp.log(2) / w2,
    exponential_w2,
    digits=3,
    about="The seconds in which the fitted exponential curve falls by half.",
)
halving_factor = derived(
    lambda w2: 2 ** (1 / w2),
    power_w2,
    digits=3,
    about="What the delay must be multiplied by, for the fitted power curve to fall by half.",
)
time_constant = derived(
    lambda w2: 1 / w2,
    exponential_w2,
    digits=3,
    about="A wrong half-life: the time in which the exponential curve falls by a factor of e.",
)


def exact_capped(w2: Real) -> Real:
    """The exponential curve's log-likelihood with w1 held at 1."""
    return exact_log_likelihood(exact_chances("exponential", 1, w2))


capped_w2 = mp.findroot(lambda w2: mp.diff(exact_capped, w2), (0.11, 0.13))
cost_of_cap = computed(
    fits["exponential"].log_likelihood - fits["exponential"].profile("w1", 1),
    check=log_likelihood["exponential"].exact - exact_capped(capped_w2),
    places=2,
    about="The log-likelihood that the exponential curve loses if w1 may not exceed 1.",
)


@scope
def any_counts(draw: Draw) -> Symbols:
    """Any counts at the six delays, and either curve with any w1 and w2 that keep p below 1."""
    trials, curve = draw.integer(5, 30), draw.choice(CURVES)
    counts = draw.integers(len(ROWS), 0, trials)
    w1, w2 = draw.real(0.3, 1), draw.real(0.05, 0.6)

    def ell(w1: Real, w2: Real) -> Real:
        pairs = zip(counts, exact_chances(curve, w1, w2), strict=True)
        return mp.log(mp.fprod(exact_mass(count, trials, p) for count, p in pairs))

    return {
        "n": trials,
        "y": counts,
        "u": [clock(curve, ti) for ti in t.exact],
        "w_1": w1,
        "w_2": w2,
        "p": exact_chances(curve, w1, w2),
        r"\ell": ell,
    }


@scope
def one_delay(draw: Draw) -> Symbols:
    """Either curve at one delay, and a count's log-likelihood as a function of η = log p."""
    trials, curve = draw.integer(3, 30), draw.choice(CURVES)
    count = draw.integer(0, trials)
    w1, w2, time = draw.real(0.3, 1), draw.real(0.05, 0.6), draw.real(1, 9)
    p = exact_chance(curve, w1, w2, time)
    return {
        "n": trials,
        "y": count,
        "u": clock(curve, time),
        "w_1": w1,
        "w_2": w2,
        "p": p,
        r"\eta": mp.log(p),
        r"\ell": lambda eta: mp.log(exact_mass(count, trials, mp.exp(eta))),
    }


@scope
def halving(draw: Draw) -> Symbols:
    """Any curves and any delay; h and c are found by searching for where each curve has halved."""
    w1, w2, time = draw.real(0.3, 1), draw.real(0.2, 0.9), draw.real(1, 9)

    def past_half(curve: str, later: Real) -> Real:
        return mp.log(2 * exact_chance(curve, w1, w2, later) / exact_chance(curve, w1, w2, time))

    return {
        "w_2": w2,
        "h": mp.findroot(lambda h: past_half("exponential", time + h), 1),
        "c": mp.exp(mp.findroot(lambda log_c: past_half("power", time * mp.exp(log_c)), 1)),
    }
