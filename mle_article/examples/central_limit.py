"""The normal approximation to totals of exponential times and of coin tosses."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.figures import BLUE, GREY, Figure, Readout, Slider, figure, label
from mle_article.formulas import Draw, Real, Symbols, discrete, scope
from mle_article.verify import computed, given

n = given(50, source="constructed", about="The number of jobs.")
mu = given(2, source="constructed", about="The mean time for a job, in minutes.")


# First routes use the gamma distribution of a total. Second routes count Poisson events.
def still_running(jobs: int, time: Real) -> Real:
    """The chance that fewer than this many jobs, each of mean 1, are done by this time."""
    return mp.exp(-time) * mp.fsum(time**k / mp.factorial(k) for k in range(jobs))


def normal_tail(z: Real) -> Real:
    return mp.quad(mp.npdf, [z, 16])  # what lies beyond is below the last digit


approximate = {
    str(minutes): computed(
        stats.norm.sf(minutes, n.value * mu.value, np.sqrt(n.value) * mu.value),
        check=normal_tail((minutes / mu.exact - n.exact) / mp.sqrt(n.exact)),
        digits=2,
        about=f"The normal approximation to the chance that the jobs take over {minutes} minutes.",
    )
    for minutes in (120, 150)
}
exact = {
    str(minutes): computed(
        stats.gamma.sf(minutes, n.value, scale=mu.value),
        check=still_running(int(n.exact), minutes / mu.exact),
        digits=2,
        about=f"The exact chance that the jobs take over {minutes} minutes.",
    )
    for minutes in (120, 150)
}

corrected = computed(
    stats.norm.sf(59.5, 50, 5),
    check=normal_tail(mp.mpf("1.9")),
    digits=3,
    about="The chance of 60 or more heads in 100 tosses, with a continuity correction.",
)
uncorrected = computed(
    stats.norm.sf(60, 50, 5),
    check=normal_tail(2),
    digits=3,
    about="The same approximation without the correction.",
)
sixty_heads = computed(
    stats.binom.sf(59, 100, 0.5),
    check=Fraction(sum(comb(100, k) for k in range(60, 101)), 2**100),
    digits=3,
    about="The exact chance of 60 or more heads in 100 tosses.",
)


@scope
def any_law(draw: Draw) -> Symbols:
    """A sample from any law on three values; M generates the moments of one standardized draw."""
    values, chances, size = draw.reals(3, -3, 3), draw.probabilities(3), draw.integer(2, 4)
    mean = mp.fdot(values, chances)
    sd = mp.sqrt(mp.fdot([(value - mean) ** 2 for value in values], chances))
    law = discrete(range(3), lambda j: chances[int(j)])
    sample = law.sample(size).map(lambda picks: [values[int(j)] for j in picks])
    return {
        "n": size,
        r"\mu": mean,
        r"\sigma": sd,
        "t": draw.real(-2, 2),
        "X": sample,
        "Y": sample.map(lambda x: [(each - mean) / sd for each in x]),
        "Z_n": sample.map(lambda x: (mp.fsum(x) - size * mean) / mp.sqrt(size * sd**2)),
        "M": lambda t: mp.fdot([mp.exp(t * (value - mean) / sd) for value in values], chances),
    }


@scope
def any_data(draw: Draw) -> Symbols:
    """Any positive data, their standard deviation S, and their estimated exponential rate."""
    size = draw.integer(2, 5)
    x = draw.reals(size, 0.5, 3)

    def slope(rate: Real) -> Real:
        return mp.diff(lambda r: mp.fsum(mp.log(r) - r * each for each in x), rate)

    return {
        "n": size,
        "X": x,
        "S^2": mp.fsum((each - mp.fsum(x) / size) ** 2 for each in x) / size,
        r"\mu": draw.real(0, 3),
        r"\sigma": draw.real(0.5, 2),
        r"\lambda": draw.real(0.5, 2),
        r"\hat\lambda": mp.findroot(slope, (0.3, 2.1), solver="anderson"),
    }


SIZES = [*range(2, 20), *range(20, 50, 5), *range(50, 100, 10), *range(100, 201, 25)]


@figure("skewness-fades", sliders=[Slider("sample size", SIZES, start=5)])
def standardized_mean(figure: Figure) -> Callable[[float], Readout]:
    """The exact density of the standardized mean of exponential times, and its normal limit."""
    axes = figure.subplots()
    axes.set(xlim=(-4, 4), ylim=(0, 0.56), xlabel="standardized mean", ylabel="density")
    z = np.linspace(-4, 4, 321)
    axes.plot(z, stats.norm.pdf(z), color=GREY, ls="--")
    label(axes, 1.15, 0.27, "standard normal", GREY)

    def frame(stop: float) -> Readout:
        size = int(stop)
        axes.plot(z, np.sqrt(size) * stats.gamma.pdf(size + np.sqrt(size) * z, size), color=BLUE)
        label(axes, -1.45, 0.4, f"exact, n = {size}", BLUE, ha="right")
        above = computed(
            stats.gamma.sf(size, size),
            check=still_running(size, mp.mpf(size)),
            places=3,
            about="The chance that the sample mean exceeds the true mean. Its limit is one half.",
        )
        return {"exact area to the right of zero": above}

    return frame
