"""The negative binomial's MLE: by formula when r is known, and by search for parasite counts."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.examples._iid import (
    count_information,
    error_from_curvature,
    likelihood_of,
    sample_symbols,
)
from mle_article.examples._level_point import level_point
from mle_article.figures import BLUE, GREY, ORANGE, Figure, dot, figure, label
from mle_article.fitting import fit_negative_binomial, fit_poisson
from mle_article.formulas import Draw, Real, Symbols, counting, lazy, scope
from mle_article.verify import computed, csv_file, derived, given, quoted

CATS = "Fromont, Morvilliers, Artois and Pontier (2001), from toxocara in R's fitdistrplus"
VIGNETTE = "The vignette of R's fitdistrplus, based on Delignette-Muller and Dutang (2015)"
FEW = [0] * 14 + [1] * 8 + [2] * 5 + [3] + [4] * 6 + [5, 5, 6, 7, 9, 9]
MANY = [11, 12, 16, 19, 20, 21, 28, 28, 30, 33, 40, 41, 75]
x = given(FEW + MANY, source=CATS, about="Roundworms in each of 53 feral cats.")
download = csv_file("parasite-counts.csv", parasites=x)
even = given([2, 3, 3, 4, 4, 5, 7], source="constructed", about="Counts that vary little.")


def mass(failures: Real, r: Real, p: Real) -> Real:
    """The coefficient is r(r + 1)...(r + failures − 1) / failures!, which suits any positive r."""
    ways = mp.fprod(r + j for j in range(int(failures))) / math.factorial(int(failures))
    return ways * p**r * (1 - p) ** failures


def before(successes: Real, failures: Real, p: Real) -> Real:
    """For a whole number of successes: the last trial is one, and the rest may come anywhere."""
    r, k = int(successes), int(failures)
    return math.comb(k + r - 1, r - 1) * p**r * (1 - p) ** k


def likelihood(sample: Sequence[Real], r: Real, mean: Real) -> Real:
    p = r / (r + mean)
    return mp.fprod(mass(count, r, p) ** times for count, times in Counter(sample).items())


def best_mean(sample: Sequence[Real], r: Real) -> Real:
    return level_point(lambda mean: likelihood(sample, r, mean), min(sample) + 0.1, max(sample))


# First routes use the library's fit. Second routes search the likelihood, one parameter at a time.
fit = fit_negative_binomial(x.value)
mean = computed(fit.estimates["mean"], check=best_mean(x.exact, 1), digits=5, about="The MLE of μ.")
size = computed(
    fit.estimates["size"],
    check=level_point(lambda r: likelihood(x.exact, r, mean.exact), 0.2, 0.8),
    digits=4,
    about="The MLE of r.",
)
mean_error = computed(
    fit.standard_errors["mean"],
    check=error_from_curvature(lambda mu: likelihood(x.exact, size.exact, mu), mean.exact),
    digits=6,
    about="The standard error of the mean.",
)
size_error = computed(
    fit.standard_errors["size"],
    check=error_from_curvature(lambda r: likelihood(x.exact, r, mean.exact), size.exact),
    digits=4,
    about="The standard error of r.",
)
aic = computed(
    4 - 2 * fit.log_likelihood,
    check=4 - 2 * mp.log(likelihood(x.exact, size.exact, mean.exact)),
    places=1,
    about="The AIC of the negative binomial fit.",
)
poisson_aic = computed(
    2 - 2 * fit_poisson(x.value).log_likelihood,
    check=2
    - 2 * mp.fsum(k * mp.log(mean.exact) - mean.exact - mp.loggamma(k + 1) for k in x.exact),
    places=1,
    about="The AIC of the Poisson fit.",
)
published = {
    name: quoted(printed, source=VIGNETTE, ours=ours, about="As the vignette prints it.")
    for name, printed, ours in [
        ("size", "0.3971", size),
        ("mean", "8.6803", mean),
        ("size_error", "0.08289", size_error),
        ("mean_error", "1.93501", mean_error),
        ("aic", "322.7", aic),
    ]
}


def spread(sample: Sequence[Real]) -> Real:
    centre = mp.fsum(sample) / len(sample)
    return mp.fsum((count - centre) ** 2 for count in sample) / len(sample)


cats = derived(len, x, about="The number of cats.")
total = derived(mp.fsum, x, about="The number of worms.")
zeros = derived(lambda counts: counts.count(0), x, about="The number of cats with no worms.")
most = derived(max, x, about="The largest count.")
variance = derived(spread, x, places=1, about="The variance of the counts, with divisor n.")
moment_size = derived(
    lambda m, v: m**2 / (v - m), mean, variance, digits=3, about="The moment estimate of r."
)
short_error = derived(lambda se: se, mean_error, digits=3, about="The standard error, rounded.")
poisson_error = derived(
    lambda m, n: mp.sqrt(m / n), mean, cats, digits=3, about="The Poisson model's standard error."
)
expected_zeros = derived(
    lambda n, r, m: n * (r / (r + m)) ** r,
    cats,
    size,
    mean,
    places=1,
    about="The number of cats with no worms that the negative binomial fit expects.",
)
poisson_zeros = derived(
    lambda n, m: n * mp.exp(-m), cats, mean, digits=1, about="The same for the Poisson fit."
)

# The exercises.
misses = given([4, 9, 2, 5], source="constructed", about="Dry wells before the third strike.")
strike = computed(
    3 / (3 + misses.value.mean()),
    check=level_point(likelihood_of(lambda k, p: mass(k, 3, p), misses.exact)),
    about="The MLE of the chance of a strike.",
)
strike_error = computed(
    strike.value * np.sqrt((1 - strike.value) / (3 * len(misses.value))),
    check=error_from_curvature(
        likelihood_of(lambda k, p: mass(k, 3, p), misses.exact), strike.exact
    ),
    digits=3,
    about="Its standard error.",
)
strikes_per_miss = derived(
    lambda dry: 3 * len(dry) / mp.fsum(dry), misses, about="Successes over failures."
)
close = given([0, 1, 3, 4], source="constructed", about="Counts that are a little overdispersed.")
closer = given([0, 2, 2, 4], source="constructed", about="Counts whose variance is their mean.")
close_variance = derived(spread, close, about="The first sample's variance, with divisor n.")
closer_variance = derived(spread, closer, about="The second sample's variance, with divisor n.")
close_mean = best_mean(close.exact, 1)
close_size = computed(
    fit_negative_binomial(close.value).estimates["size"],
    check=level_point(lambda r: likelihood(close.exact, r, close_mean), 3, 10),
    digits=3,
    about="The MLE of r for the first sample.",
)
close_moment = derived(
    lambda counts, v: (mp.fsum(counts) / 4) ** 2 / (v - mp.fsum(counts) / 4),
    close,
    close_variance,
    about="The moment estimate of r for the first sample.",
)


@scope
def known_size(draw: Draw) -> Symbols:
    """Any counts that are not all zero, a known whole number r, and any p; y counts the trials."""
    r, sample = draw.integer(1, 4), [draw.integer(1, 8), *draw.integers(draw.integer(1, 3), 0, 8)]

    def chance(count: Real, p: Real) -> Real:
        return mass(count, mp.mpf(r), p)

    return {
        **sample_symbols(chance, sample),
        "r": r,
        "i": draw.integer(1, len(sample)),
        "y": [count + r for count in sample],
        "s": mp.fsum(sample),
        "C": mp.fprod(mp.binomial(count + r - 1, r - 1) for count in sample),
        "p": draw.real(0.1, 0.9),
        r"\hat p": level_point(likelihood_of(chance, sample)),
    }


@scope
def sampling(draw: Draw) -> Symbols:
    """One count X with mean μ, and the total S of n counts, for a known whole number r."""
    n, r, p = draw.integer(2, 3), draw.integer(1, 3), draw.real(0.7, 0.9)
    all_failures = counting(lambda s: before(n * r, s, p), at=p)
    return {
        "n": n,
        "r": r,
        "p": p,
        "x": draw.integer(0, 6),
        "f": mass,
        # The rest of the sum is negligible.
        r"\mu": lazy(lambda: mp.fsum(k * before(r, k, p) for k in range(3 * mp.dps))),
        "X": counting(lambda k: before(r, k, p), at=p),
        "S": all_failures,
        r"\hat p": all_failures.map(lambda s: n * r / (n * r + s)),
        "I": lambda chance: n * count_information(lambda k, trial: before(r, k, trial), chance),
    }


@scope
def both_unknown(draw: Draw) -> Symbols:
    """Any counts that are not all zero, any r and μ; c is r²g(r) at an enormous r."""
    sample = [mp.zero, draw.integer(2, 8), *draw.integers(draw.integer(1, 3), 0, 8)]
    r, centre = draw.real(0.3, 4), mp.fsum(sample) / len(sample)

    def log_likelihood(r: Real, mu: Real) -> Real:
        return mp.log(likelihood(sample, r, mu))

    def profile_slope(r: Real) -> Real:
        return mp.diff(lambda trial: log_likelihood(trial, centre), r)

    def limit() -> Real:
        enormous = mp.mpf(10) ** mp.dps
        with mp.workdps(5 * mp.dps):  # the slope there is a tiny difference of large terms
            return enormous**2 * profile_slope(enormous)

    return {
        "n": len(sample),
        "x": sample,
        "i": draw.integer(1, len(sample)),
        "r": r,
        r"\mu": draw.real(0.5, 6),
        "f": lambda count, r, mu: likelihood([count], r, mu),
        r"\ell": log_likelihood,
        r"\hat\mu": lazy(lambda: best_mean(sample, r)),
        "g": profile_slope,
        "v": spread(sample),
        "c": lazy(limit),
    }


@figure("negative-binomial-profiles", height=5.0)
def exists_or_not(figure: Figure) -> None:
    """The profile log-likelihood of r above its Poisson limit, for two samples."""
    top, bottom = figure.subplots(2, sharex=True)
    sizes = np.geomspace(0.05, 1000, 200)
    for axes, sample in (top, x.value), (bottom, even.value):
        limit = stats.poisson.logpmf(sample, sample.mean()).sum()
        chances = sizes / (sizes + sample.mean())
        terms = stats.nbinom.logpmf(sample[:, None], sizes, chances)
        axes.plot(sizes, np.sum(terms, axis=0), color=BLUE)
        axes.axhline(limit, color=GREY, ls="--", lw=1.2)
        axes.set(xscale="log", xlim=(sizes[0], sizes[-1]), ylabel="profile log-likelihood")
    dot(top, size.value, fit.log_likelihood, ORANGE)
    label(top, size.value, fit.log_likelihood + 35, f"maximum at {size.text}", ORANGE, ha="center")
    label(top, 0.06, -480, "Poisson fit", GREY)
    label(top, 900, -170, "the parasites:\nvariance > mean", BLUE, ha="right")
    label(bottom, 0.06, -11.2, "Poisson fit", GREY)
    label(bottom, 900, -23, "seven similar counts:\nvariance < mean", BLUE, ha="right")
    top.set(ylim=(-530, -95))
    bottom.set(ylim=(-34, -9), xlabel="size r")
    bottom.set_xticks([0.1, 1, 10, 100, 1000], ["0.1", "1", "10", "100", "1000"])
