"""Most powerful tests for a normal mean, a binomial chance and the edge of a distribution."""

from collections.abc import Callable
from itertools import count

import numpy as np
from mpmath import mp
from scipy import integrate, stats

from mle_article.examples._testing import binomial_mass, chi_squared_tail, level
from mle_article.figures import (
    BLUE,
    GREY,
    ORANGE,
    Figure,
    Readout,
    Slider,
    dot,
    evenly,
    figure,
    label,
)
from mle_article.formulas import Draw, Real, Symbols, continuous, indexed, scope
from mle_article.verify import Floats, Value, computed, derived, given

# A filling machine, which should put 500 g in each bag.
target = given(500, source="constructed", about="The mean weight under the null, in grams.")
heavy = given(502, source="constructed", about="The mean weight under the alternative.")
sd = given(4, source="constructed", about="The known standard deviation, in grams.")
n = given(16, source="constructed", about="The number of bags weighed.")
wanted = given("0.80", source="constructed", percent=True, about="The power wanted.")


# First routes use the article's formulas. Second routes search for the cut-off, and count upwards
# to the sample size. A shift is measured in standard deviations.
def power_of(shift: float, size: Floats | int) -> Floats:
    return np.asarray(stats.norm.cdf(np.sqrt(size) * shift - stats.norm.isf(level.value)))


def cut_for(mean: Real, spread: Real, alpha: Real) -> Real:
    return mp.findroot(lambda c: 1 - mp.ncdf(c, mean, spread) - alpha, mean + spread)


z = computed(
    stats.norm.isf(level.value),
    check=cut_for(0, 1, level.exact),
    places=3,
    about="The standard normal quantile for a one-sided test.",
)


def tail_beyond_cut(shift: Real, size: int) -> Real:
    return 1 - mp.ncdf(z.exact / mp.sqrt(size), shift, 1 / mp.sqrt(size))


def power_at(shift: Value[float]) -> Value[float]:
    return computed(
        float(power_of(shift.value, n.value)),
        check=tail_beyond_cut(shift.exact, n.value),
        places=0,
        percent=True,
        about="The power of the most powerful test.",
    )


def size_needed(shift: Value[float], goal: Value[float]) -> Value[float]:
    return computed(
        np.ceil(((z.value + stats.norm.ppf(goal.value)) / shift.value) ** 2),
        check=next(size for size in count(1) if tail_beyond_cut(shift.exact, size) >= goal.exact),
        about="The smallest sample that gives the power wanted.",
    )


cut = derived(
    lambda mean, z, sd, n: mean + z * sd / mp.sqrt(n),
    *(target, z, sd, n),
    places=2,
    about="The critical value of the sample mean, in grams.",
)
shift = derived(
    lambda null, other, sd: (other - null) / sd,
    *(target, heavy, sd),
    about="The shift to be detected, in standard deviations.",
)
power = power_at(shift)
needed = size_needed(shift, wanted)


# The sign test counts the observations above the null mean, and is randomized to the exact level.
def sign_power_of(shift: float, size: Floats | int) -> Floats:
    edge = stats.binom.isf(level.value, size, 0.5)
    share = (level.value - stats.binom.sf(edge, size, 0.5)) / stats.binom.pmf(edge, size, 0.5)
    above = stats.norm.cdf(shift)
    return np.asarray(
        stats.binom.sf(edge, size, above) + share * stats.binom.pmf(edge, size, above)
    )


def spend_level(trials: int) -> dict[int, Real]:
    """Each count's chance of rejecting a fair coin: buy counts from the top, while α lasts."""
    left, rejection = level.exact, {}
    for k in range(trials, -1, -1):
        price = binomial_mass(k, trials, mp.mpf(1) / 2)
        rejection[k] = min(1, left / price)
        left -= rejection[k] * price
    return rejection


def sign_power_at(shift: Value[float]) -> Value[float]:
    above = mp.ncdf(shift.exact)
    return computed(
        float(sign_power_of(shift.value, n.value)),
        check=mp.fsum(
            r * binomial_mass(k, n.value, above) for k, r in spend_level(n.value).items()
        ),
        places=0,
        percent=True,
        about="The power of the randomized sign test.",
    )


sign_power = sign_power_at(shift)

# Twenty tosses of a coin.
at_least = {
    str(k): computed(
        stats.binom.sf(k - 1, 20, 0.5),
        check=mp.fsum(binomial_mass(j, 20, mp.mpf(1) / 2) for j in range(k, 21)),
        places=4,
        about=f"The chance of at least {k} heads in twenty fair tosses.",
    )
    for k in (13, 14, 15, 16)
}
gamma = computed(
    (level.value - at_least["15"].value) / stats.binom.pmf(14, 20, 0.5),
    check=spend_level(20)[14],
    places=2,
    about="The chance of rejecting on exactly fourteen heads that uses up the level.",
)

# The exercises.
small_shift = given("0.25", source="constructed", about="A shift in standard deviations.")
high_power = given("0.90", source="constructed", percent=True, about="The power wanted.")
larger_sample = size_needed(small_shift, high_power)
z_power = computed(
    stats.norm.ppf(high_power.value),
    check=cut_for(0, 1, 1 - high_power.exact),
    places=3,
    about="The standard normal quantile at the power wanted.",
)
single_cut = derived(lambda alpha: 1 - alpha, level, about="The cut-off for one observation.")
single_power = computed(
    integrate.quad(lambda x: 3 * x**2, single_cut.value, 1)[0],
    check=1 - single_cut.exact**3,
    digits=3,
    about="The power of the best test from one observation.",
)
total_cut = computed(
    stats.gamma.isf(level.value, 5, scale=100),
    check=mp.findroot(lambda c: chi_squared_tail(2 * c / 100, 10) - level.exact, 900),
    places=0,
    about="The critical value for the total of five lifetimes, in hours.",
)
total_power = computed(
    stats.gamma.sf(total_cut.value, 5, scale=200),
    check=chi_squared_tail(2 * total_cut.exact / 200, 10),
    digits=2,
    about="The power of that test when the mean lifetime is 200 hours.",
)
total_quantile = derived(
    lambda c: 2 * c / 100, total_cut, places=2, about="The same cut-off on the chi-squared scale."
)


@scope
def two_tests(draw: Draw) -> Symbols:
    """Any two distributions on the outcomes 1 to m, the lemma's test, and any rival no larger."""
    m = draw.integer(3, 6)
    weights = draw.reals(m, 0.1, 1), draw.reals(m, 0.1, 1)
    null, other = ([w / mp.fsum(row) for w in row] for row in weights)
    k = draw.real(0.3, 1)
    best = [int(f1 > k * f0) for f0, f1 in zip(null, other, strict=True)]
    rival = draw.reals(m, 0, 1)
    shrink = min(1, draw.real(0.8, 0.99) * mp.fdot(best, null) / mp.fdot(rival, null))
    rival = [shrink * chance for chance in rival]
    return {
        "m": m,
        "k": k,
        "x": draw.integer(1, m),
        "f_0": lambda x: null[int(x) - 1],
        "f_1": lambda x: other[int(x) - 1],
        r"\phi^*": lambda x: best[int(x) - 1],
        r"\phi": lambda x: rival[int(x) - 1],
        r"\alpha^*": mp.fdot(best, null),
        r"\alpha": mp.fdot(rival, null),
        "P^*": mp.fdot(best, other),
        "P": mp.fdot(rival, other),
    }


@scope
def normal_mean(draw: Draw) -> Symbols:
    """Any normal sample and two means; c and the sample size are found by search."""
    x = draw.reals(draw.integer(2, 5), -2, 2)
    null, sigma = draw.real(-1, 1), draw.real(1, 2)
    other = null + draw.real(0.5, 1)
    alpha, beta = draw.real(0.02, 0.1), draw.real(0.1, 0.3)

    def chance(mu: Real, size: Real) -> Real:
        spread = sigma / mp.sqrt(size)
        return 1 - mp.ncdf(cut_for(null, spread, alpha), mu, spread)

    enough = mp.findroot(lambda size: chance(other, size) - 1 + beta, (1, 250), solver="illinois")
    return {
        "n": len(x),
        "x": x,
        r"\mu": draw.real(-2, 2),
        r"\mu_0": null,
        r"\mu_1": other,
        r"\sigma": sigma,
        r"\alpha": alpha,
        r"\beta": beta,
        "z": indexed(lambda p: mp.sqrt(2) * mp.erfinv(2 * p - 1)),
        "L": lambda mu: mp.fprod(mp.npdf(xi, mu, sigma) for xi in x),
        "c": cut_for(null, sigma / mp.sqrt(len(x)), alpha),
        r"\operatorname{power}": lambda mu: chance(mu, len(x)),
        "n^*": enough,
    }


@scope
def coin(draw: Draw) -> Symbols:
    """Any count of heads, and any two chances."""
    tosses = draw.integer(3, 20)
    heads = draw.integer(0, tosses)
    return {
        "n": tosses,
        "x": heads,
        "p_0": draw.real(0.1, 0.5),
        "p_1": draw.real(0.5, 0.9),
        "L": lambda p: binomial_mass(heads, tosses, p),
    }


@scope
def moving_edge(draw: Draw) -> Symbols:
    """Any sample from a shifted exponential; the minimum exceeds t when every observation does."""
    size, null, alpha = draw.integer(2, 5), draw.real(-1, 1), draw.real(0.02, 0.2)
    other = null + draw.real(0.1, 1.5)
    x = [other + gap for gap in draw.reals(size, -0.1, 1)]
    if draw.choice([True, False]):
        x[0] = (null + other) / 2

    def all_exceed(t: Real, theta: Real) -> Real:
        reach = [theta, max(t, theta)]
        return (1 - mp.quad(lambda x: mp.exp(theta - x), reach, method="gauss-legendre")) ** size

    c = mp.findroot(lambda t: mp.log(all_exceed(t, null) / alpha), (null + 1, null + 2))
    return {
        "n": size,
        "x": x,
        r"\alpha": alpha,
        r"\theta": other,
        r"\theta_0": null,
        r"\theta_1": other,
        "L": lambda theta: mp.fprod(mp.exp(theta - xi) if xi >= theta else 0 for xi in x),
        "c": c,
        r"\operatorname{power}": lambda theta: all_exceed(c, theta),
    }


@scope
def one_observation(draw: Draw) -> Symbols:
    """One observation from the alternative's density, and any cut-off."""
    return {"c": draw.real(0.1, 0.9), "X": continuous(lambda x: 3 * x**2, 0, 1)}


@scope
def lifetimes(draw: Draw) -> Symbols:
    """Any exponential sample, with total t, and any two means."""
    x = draw.reals(draw.integer(2, 5), 0.1, 4)
    return {
        "n": len(x),
        "t": mp.fsum(x),
        r"\mu_0": draw.real(0.5, 2),
        r"\mu_1": draw.real(2, 4),
        "L": lambda mu: mp.fprod(mp.exp(-xi / mu) / mu for xi in x),
    }


SHIFTS = evenly(0.3, 0.8, 0.02)


@figure("power-against-sample-size", sliders=[Slider("shift in units of σ", SHIFTS, start=0.5)])
def power_curves(figure: Figure) -> Callable[[float], Readout]:
    """The power of the most powerful test and of the sign test, at each sample size."""
    axes = figure.subplots()
    sizes = np.arange(1.0, 81)
    axes.axhline(wanted.value, color=GREY, lw=1, ls=":")
    label(axes, 1, wanted.value + 0.04, wanted.text, GREY)
    axes.set(xlim=(0, 80), ylim=(0, 1.08), xlabel="sample size n", ylabel="power")

    def frame(stop: float) -> Readout:
        trial = given(stop, source="constructed")
        enough = size_needed(trial, wanted)
        best, signs = power_of(trial.value, sizes), sign_power_of(trial.value, sizes)
        axes.plot(sizes, best, color=BLUE)
        axes.plot(sizes, signs, color=ORANGE, ls="--")
        dot(axes, enough.value, power_of(trial.value, round(enough.value)), BLUE)
        at = 51 if best[51] > wanted.value else 37  # or the label would lie on the dotted line
        label(axes, sizes[at], best[at] + 0.05, "most powerful", BLUE, ha="right")
        label(axes, 20, signs[17] - 0.07, "sign test", ORANGE)
        return {
            f"n for {wanted.text} power": enough,
            f"power at n = {n.text}": power_at(trial),
            "sign test's power there": sign_power_at(trial),
        }

    return frame
