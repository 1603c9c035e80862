"""Counts with unequal exposures, a Markov chain of wet and dry days, and an AR(1) series."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from mpmath import mp
from scipy import linalg, optimize, stats

from mle_article.examples._level_point import level_point
from mle_article.examples._normal import normal_errors
from mle_article.examples._surface import curvature, summit
from mle_article.figures import BLUE, GREY, ORANGE, Figure, figure, label
from mle_article.formulas import Draw, Real, Symbols, counting, scope
from mle_article.verify import computed, derived, given, quoted


def poisson(k: Real, mean: Real) -> Real:
    return mp.exp(-mean) * mean**k / mp.factorial(k)


def exposed(counts: Sequence[Real], times: Sequence[Real], rate: Real) -> Real:
    return mp.fprod(poisson(k, rate * t) for k, t in zip(counts, times, strict=True))


faults = given([3, 5, 12], source="constructed", about="Faults in three machines.")
years = given([1, 2, 5], source="constructed", about="The years for which each was watched.")
rate = computed(
    sum(faults.value) / sum(years.value),
    check=level_point(lambda r: exposed(faults.exact, years.exact, r), 1, 5),
    places=1,
    about="Faults a year.",
)
rate_se = computed(
    np.sqrt(rate.value / sum(years.value)),
    check=curvature(lambda r: mp.log(exposed(faults.exact, years.exact, r)), [rate.exact])[0, 0]
    ** -0.5,
    digits=3,
    about="Its standard error.",
)


def chain(states: Sequence[Real], a: Real, b: Real) -> Real:
    """The log of a path's chance, given its start. It leaves 0 with chance a, and 1 with b."""
    moves = [[1 - a, a], [b, 1 - b]]
    return mp.log(mp.fprod(moves[int(j)][int(k)] for j, k in pairwise(states)))


days = given(
    [0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0],
    source="constructed",
    about="Three weeks of days, with 1 for wet.",
)
table = stats.contingency.crosstab(days.value[:-1], days.value[1:]).count
moves = [
    computed(table[j, k], check=list(pairwise(days.exact)).count((j, k)), places=0, about="Moves.")
    for j in (0, 1)
    for k in (0, 1)
]
best = summit(lambda a, b: chain(days.exact, a, b), [0.3, 0.4])
bend = curvature(lambda a, b: chain(days.exact, a, b), best)
change = [
    computed(table[j, 1 - j] / table[j].sum(), check=best[j], places=3, about="Of a change.")
    for j in (0, 1)
]
change_se = [
    computed(
        np.sqrt(table[j].prod() / table[j].sum() ** 3),
        check=mp.sqrt((bend**-1)[j, j]),
        places=3,
        about="Its standard error.",
    )
    for j in (0, 1)
]
unrelated = summit(lambda a: chain(days.exact, a, 1 - a), [0.5])[0]
statistic = computed(
    stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic,
    check=2 * (chain(days.exact, *best) - chain(days.exact, unrelated, 1 - unrelated)),
    digits=3,
    about="The likelihood-ratio statistic for independent days.",
)

# fmt: off
hormone = given(
    [2.4, 2.4, 2.4, 2.2, 2.1, 1.5, 2.3, 2.3, 2.5, 2.0, 1.9, 1.7, 2.2, 1.8, 3.2, 3.2,
     2.7, 2.2, 2.2, 1.9, 1.9, 1.8, 2.7, 3.0, 2.3, 2.0, 2.0, 2.9, 2.9, 2.7, 2.7, 2.3,
     2.6, 2.4, 1.8, 1.7, 1.5, 1.4, 2.1, 3.3, 3.5, 3.5, 3.1, 2.6, 2.1, 3.4, 3.0, 2.9],
    source="Diggle (1990), table A.1, series 3, as lh in R",
    about="Luteinizing hormone in blood samples taken ten minutes apart.",
)
# fmt: on
series = np.array(hormone.value)


def jointly(point: np.ndarray) -> float:
    """The log-likelihood, from one multivariate normal density for the whole series."""
    phi, mu, variance = point
    spread = linalg.toeplitz(phi ** np.arange(series.size)) * variance / (1 - phi**2)
    gap = series - mu
    distance = gap @ np.linalg.solve(spread, gap)
    return float(-(np.linalg.slogdet(2 * np.pi * spread)[1] + distance) / 2)


def in_turn(phi: Real, mu: Real, variance: Real) -> Real:
    """The log-likelihood, from each value's density given the one before."""
    x = hormone.exact
    later = normal_errors([now - mu - phi * (last - mu) for last, now in pairwise(x)], variance)
    return normal_errors([x[0] - mu], variance / (1 - phi**2)) + later


def loss(point: np.ndarray) -> float:
    return -jointly(point)


found = np.asarray(optimize.fmin(loss, [0.5, 2.4, 0.2], xtol=1e-8, disp=False))
STEP = 1e-4  # Near the fourth root of a float's precision, which suits a second difference.
steps = STEP * np.eye(3)
hessian = [
    [sum(s * t * jointly(found + s * u + t * v) for s in (-1, 1) for t in (-1, 1)) for u in steps]
    for v in steps
]
errors = np.sqrt(np.diag(np.linalg.inv(-np.array(hessian) / (2 * STEP) ** 2)))
top = summit(in_turn, [0.574, 2.413, 0.1975])
inverse = curvature(in_turn, top) ** -1
BOTH = "From the joint density, and from the product of conditional densities."
ours = {
    name: computed(first, check=second, places=places, about=BOTH)
    for name, first, second, places in (
        ("phi", found[0], top[0], 4),
        ("mu", found[1], top[1], 4),
        ("variance", found[2], top[2], 4),
        ("phi_se", errors[0], mp.sqrt(inverse[0, 0]), 4),
        ("mu_se", errors[1], mp.sqrt(inverse[1, 1]), 4),
        ("highest", jointly(found), in_turn(*top), 2),
    )
}
theirs = {
    name: quoted(printed, source="R's arima, as shown in a tutorial", ours=ours[name], about="R's.")
    for name, printed in zip(
        ours, ("0.5739", "2.4133", "0.1975", "0.1161", "0.1466", "-29.38"), strict=True
    )
}
naive_se = derived(
    lambda x: mp.sqrt(mp.fsum((v - mp.fsum(x) / len(x)) ** 2 for v in x)) / len(x),
    hormone,
    places=4,
    about="The standard error of the mean, if the values were independent.",
)

# An exercise.
short = given([2, 1, 1, -1, -2], source="constructed", about="A short series with mean zero.")


def given_first(x: Sequence[Real], phi: Real) -> Real:
    return mp.log(mp.fprod(mp.npdf(now, phi * last, 1) for last, now in pairwise(x)))


slope = computed(
    np.dot(short.value[1:], short.value[:-1]) / np.dot(short.value[:-1], short.value[:-1]),
    check=summit(lambda phi: given_first(short.exact, phi), [0])[0],
    digits=3,
    about="The conditional MLE of its coefficient.",
)


@scope
def exposures(draw: Draw) -> Symbols:
    """Any Poisson counts over any lengths of time."""
    n = draw.integer(2, 4)
    counts, times = draw.integers(n, 1, 6), draw.reals(n, 1, 3)

    def information(lam: Real) -> Real:
        # The curvature is linear in each count, so its mean is its value at the mean counts.
        means = [lam * t for t in times]
        return -mp.diff(lambda r: mp.log(exposed(means, times, r)), lam, 2)

    return {
        "y": counts,
        "t": times,
        r"\lambda": draw.real(0.5, 3),
        r"\hat\lambda": level_point(lambda r: exposed(counts, times, r), 0.2, 7),
        r"\ell": lambda lam: mp.log(exposed(counts, times, lam)),
        "I": information,
    }


@scope
def shrinking(draw: Draw) -> Symbols:
    """The total count over exposures that halve each time."""
    n, lam = draw.integer(1, 8), draw.real(0.5, 3)
    watched = mp.fsum(mp.mpf(2) ** -i for i in range(1, n + 1))
    total = counting(lambda k: poisson(k, lam * watched))
    return {"n": n, r"\lambda": lam, r"\hat\lambda": total.map(lambda k: k / watched)}


@scope
def any_path(draw: Draw) -> Symbols:
    """Any path through two states that makes every kind of move."""
    states = [0, 0, 1, 1, 0, *draw.integers(9, 0, 1)]
    seen = list(pairwise(states))
    return {
        **{f"n_{{{j}{k}}}": seen.count((j, k)) for j in (0, 1) for k in (0, 1)},
        "a": draw.real(0.1, 0.9),
        "b": draw.real(0.1, 0.9),
        r"\ell": lambda a, b: chain(states, a, b),
        r"\hat a": level_point(lambda a: mp.exp(chain(states, a, 0.5)), 0.05, 0.95),
        r"\hat b": level_point(lambda b: mp.exp(chain(states, 0.5, b)), 0.05, 0.95),
    }


@scope
def any_series(draw: Draw) -> Symbols:
    """Any short series, with the joint density of a stationary AR(1) process."""
    n, phi, mu = draw.integer(3, 5), draw.real(-0.9, 0.9), draw.real(-2, 2)
    x, sigma = draw.reals(n, -3, 3), draw.real(0.5, 2)
    # Each value is a sum of all past shocks, with weights that are powers of phi.
    variance = sigma**2 * mp.nsum(lambda k: phi ** (2 * k), [0, mp.inf], method="shanks")
    spread = variance * mp.matrix([[phi ** abs(s - t) for s in range(n)] for t in range(n)])
    gap = mp.matrix(x) - mu
    return {
        "n": n,
        "x": x,
        r"\phi": phi,
        r"\mu": mu,
        r"\sigma": sigma,
        "v": variance,
        r"\ell": -(mp.log(mp.det(2 * mp.pi * spread)) + mp.fdot(gap, mp.lu_solve(spread, gap))) / 2,
        r"\tilde\phi": summit(lambda phi: given_first(x, phi), [0])[0],
    }


@figure("hormone-series", height=5)
def series_and_lags(figure: Figure) -> None:
    """The series in time, and each value against the one before."""
    upper, lower = figure.subplots(2)
    phi, mu = ours["phi"].value, ours["mu"].value
    upper.axhline(mu, color=GREY, ls=":")
    upper.plot(10 * np.arange(series.size), series, ".-", color=BLUE, lw=1)
    upper.set(xlabel="minutes", ylabel="hormone level")
    ends = np.array([1.3, 3.6])
    lower.plot(series[:-1], series[1:], ".", color=BLUE)
    lower.plot(ends, mu + phi * (ends - mu), color=ORANGE)
    label(lower, 3.65, mu + phi * (ends[1] - mu), "fitted\nline", ORANGE)
    lower.set(xlabel="previous level", ylabel="level", xlim=(1.2, 4.1))
