"""The Laplace distribution, with centre μ and scale b, fitted to constructed readings."""

from math import comb

import numpy as np
from mpmath import mp
from scipy import integrate, stats

from mle_article.examples._continuous import (
    gamma_variable,
    information,
    light_tailed,
    log_likelihood,
    outwards,
    peak,
)
from mle_article.figures import BLUE, GREY, ORANGE, Figure, dot, figure, label
from mle_article.formulas import Draw, Real, Symbols, discrete, scope
from mle_article.verify import computed, derived, given

x = given([2, 4, 5, 8, 13], source="constructed", about="Five readings.")
sixth = given(10, source="constructed", about="A sixth reading.")


def density(reading: Real, mu: Real, b: Real) -> Real:
    return mp.exp(-abs(reading - mu) / b) / (2 * b)


def best_centre(sample: list[Real]) -> Real:
    """The log-likelihood is straight between observations, so one of them is a maximum."""
    return max(sample, key=lambda mu: log_likelihood(density, sample, mu, 1))


def best_scale(sample: list[Real], mu: Real) -> Real:
    return peak(lambda b: log_likelihood(density, sample, mu, b))


# First routes use the article's formulas. Second routes search the likelihood.
centre = computed(np.median(x.value), check=best_centre(x.exact), about="The estimate of μ.")
scale = computed(
    np.abs(x.value - centre.value).mean(),
    check=best_scale(x.exact, centre.exact),
    about="The estimate of b.",
)
mean = derived(lambda x: mp.fsum(x) / len(x), x, about="The sample mean.")
six, exact_six = np.append(x.value, sixth.value), [*x.exact, sixth.exact]
scale_of_six = computed(
    np.abs(six - np.median(six)).mean(),
    check=best_scale(exact_six, best_centre(exact_six)),
    digits=3,
    about="The estimate of b from six readings.",
)


def median_variance(size: int) -> float:
    """From the density of the middle observation, folded at the centre."""
    half = (size + 1) // 2

    def weighted_square(t: float) -> float:
        return float(t**2 * stats.beta.pdf(np.exp(-t) / 2, half, half) * np.exp(-t))

    return float(integrate.quad(weighted_square, 0, np.inf)[0])


def median_variance_by_tails(size: int) -> Real:
    """From the chance that more than half of the observations exceed t.

    Each does so with chance p = exp(−t)/2, and the integral is taken over p.
    """

    def beyond(p: Real) -> Real:
        counts = range((size + 1) // 2, size + 1)
        return mp.fsum(comb(size, k) * p**k * (1 - p) ** (size - k) for k in counts)

    return 4 * mp.quad(lambda p: -mp.log(2 * p) * beyond(p) / p, [0, 0.5])


median_spread = {
    str(size): computed(
        size * median_variance(size),
        check=size * median_variance_by_tails(size),
        places=2,
        about=f"n times the variance of the median of {size}, when the scale is 1.",
    )
    for size in (3, 9, 25)
}

# The exercises.
errors = given([3, -1, 0, 12, 1, -4, 2], source="constructed", about="Seven errors.")
error_centre = computed(np.median(errors.value), check=best_centre(errors.exact), about="μ.")
error_scale = computed(
    stats.laplace.fit(errors.value)[1],
    check=best_scale(errors.exact, error_centre.exact),
    digits=3,
    about="The estimate of b from the seven errors.",
)
error_mean = derived(lambda x: mp.fsum(x) / len(x), errors, digits=3, about="Their mean.")
scale_about_zero = computed(
    np.abs(errors.value).mean(),
    check=best_scale(errors.exact, mp.zero),
    digits=3,
    about="The estimate of b when the centre is known to be zero.",
)
its_error = derived(
    lambda b, x: b / mp.sqrt(len(x)),
    scale_about_zero,
    errors,
    digits=3,
    about="Its standard error.",
)


def model(sample: list[Real], centre: Real, scale: Real) -> Symbols:
    return {
        "n": len(sample),
        "x": sample,
        r"\mu": centre,
        "b": scale,
        "L": lambda mu, b: mp.fprod(density(xi, mu, b) for xi in sample),
        r"\ell": lambda mu, b: log_likelihood(density, sample, mu, b),
        "A": lambda mu: mp.fsum(abs(xi - mu) for xi in sample),
    }


def fitted(sample: list[Real], draw: Draw) -> Symbols:
    centre, best = draw.real(-4, 4), best_centre(sample)
    return {
        **model(sample, centre, draw.real(0.5, 3)),
        r"\hat\mu": best,
        r"\hat b": best_scale(sample, best),
        r"\hat b_\mu": best_scale(sample, centre),
    }


@scope
def any_trial(draw: Draw) -> Symbols:
    """Any sample, centre and scale."""
    return model(draw.reals(draw.integer(2, 6), -3, 3), draw.real(-4, 4), draw.real(0.5, 3))


@scope
def any_data(draw: Draw) -> Symbols:
    """Any sample, centre and scale, with the estimates found by search."""
    return fitted(draw.reals(draw.integer(2, 6), -3, 3), draw)


@scope
def distances(draw: Draw) -> Symbols:
    """Any sample and any centre, and any two numbers u below v."""
    sample, low = draw.reals(draw.integer(2, 6), -3, 3), draw.real(-3, 1)
    return {
        "n": len(sample),
        "x": sample,
        r"\mu": draw.real(-4, 4),
        "A": lambda mu: mp.fsum(abs(xi - mu) for xi in sample),
        "u": low,
        "v": low + draw.real(0.5, 3),
    }


@scope
def odd_sample(draw: Draw) -> Symbols:
    """Any sample of odd size."""
    return fitted(draw.reals(draw.choice([3, 5, 7]), -3, 3), draw)


@scope
def sampling(draw: Draw) -> Symbols:
    """One observation, folded into its side S and its distance D; any centre, scale and n."""
    size, mu, b = draw.integer(2, 6), draw.real(-2, 2), draw.real(0.5, 3)

    def matrix(mu: Real, b: Real) -> object:
        sides = [lambda t: mu - b * outwards(t), lambda t: mu + b * outwards(t)]
        return size * information(density, sides, mu, b)

    return {
        "n": size,
        r"\mu": mu,
        "b": b,
        "S": discrete([-1, 1], lambda side: mp.mpf(1) / 2),
        "D": light_tailed(lambda d: density(mu - d, mu, b) + density(mu + d, mu, b)),
        "I": matrix,
        r"\hat b_\mu": gamma_variable(size, b).map(lambda total: total / size),
    }


@figure("laplace-corner-and-flat-top", height=5)
def corner_and_flat_top(figure: Figure) -> None:
    """The log-likelihood of the centre, for five readings and for six."""
    panels = figure.subplots(2, sharex=True)
    for axes, sample in zip(panels, (x.value, six), strict=True):
        corners = np.sort(np.append(sample, [1, 14]))
        heights = np.sum(stats.laplace.logpdf(sample[:, None], corners, scale.value), axis=0)
        axes.plot(corners, heights, color=BLUE)
        axes.plot(corners[1:-1], heights[1:-1], "o", color=GREY, ms=4)
        top = np.isclose(heights, heights.max())
        axes.plot(corners[top], heights[top], color=ORANGE, lw=4)
        dot(axes, corners[top], heights[top], ORANGE)
        words = "five readings: one corner" if len(sample) % 2 else "six readings: a flat top"
        label(axes, corners[top].mean(), heights.max() + 1.1, words, ORANGE, ha="center")
        axes.set(ylim=(heights.max() - 9, heights.max() + 2), ylabel="log-likelihood")
    panels[1].set(xlim=(1, 14), xlabel="centre μ")
