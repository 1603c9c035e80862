"""An exponential distribution that starts at an unknown edge θ, with scale σ."""

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.figures import BLUE, INK, ORANGE, Figure, figure, label
from mle_article.formulas import Draw, Real, Symbols, continuous, scope
from mle_article.verify import computed, derived, given, simulated

x = given([12, 14, 15, 19, 25], source="constructed", about="Five journey times, in minutes.")
true_edge = given(10, source="constructed", about="The edge θ in the simulation.")
true_scale = given(6, source="constructed", about="The scale σ in the simulation.")
n = len(x.exact)
RUNS = 20_000
SEED = 1


def density(time: Real, theta: Real, sigma: Real) -> Real:
    return mp.exp(-(time - theta) / sigma) / sigma if time >= theta else mp.zero


def log_likelihood(sample: list[Real], theta: Real, sigma: Real) -> Real:
    return mp.log(mp.fprod(density(time, theta, sigma) for time in sample))


def search(sample: list[Real]) -> tuple[Real, Real]:
    """Try each observation as the edge, then find where the slope in log σ is zero."""
    theta = max(sample, key=lambda trial: log_likelihood(sample, trial, 1))

    def slope(log_sigma: Real) -> Real:
        return mp.diff(lambda s: log_likelihood(sample, theta, mp.exp(s)), log_sigma)

    return theta, mp.exp(mp.findroot(slope, mp.log((max(sample) - theta) / len(sample))))


fitted_edge, fitted_scale = stats.expon.fit(x.value)
exact_edge, exact_scale = search(x.exact)
edge = computed(fitted_edge, check=exact_edge, about="The estimate of θ.")
scale = computed(fitted_scale, check=exact_scale, about="The estimate of σ.")
unbiased_scale = derived(
    lambda scale: scale * n / (n - 1), scale, about="The estimate of σ, corrected for bias."
)
unbiased_edge = derived(
    lambda edge, scale: edge - scale / n,
    edge,
    unbiased_scale,
    about="The estimate of θ, corrected for bias.",
)

# Each row is one simulated sample. Theory enters only as the check.
samples = np.random.default_rng(SEED).exponential(true_scale.value, (RUNS, n))
samples += true_edge.value
edges = samples.min(axis=1)
scales = samples.mean(axis=1) - edges
expected_edge = computed(
    stats.expon.mean(true_edge.value, true_scale.value / n),
    check=true_edge.exact + mp.quad(lambda t: mp.exp(-t / true_scale.exact) ** n, [0, mp.inf]),
    about="The exact mean of the estimator of θ.",
)
expected_scale = computed(
    stats.gamma.mean(n - 1, scale=true_scale.value / n),
    check=true_edge.exact + true_scale.exact - expected_edge.exact,
    about="The exact mean of the estimator of σ.",
)
average_edge = simulated(edges, check=expected_edge.exact, about="The average estimate of θ.")
average_scale = simulated(scales, check=expected_scale.exact, about="The average estimate of σ.")
average_unbiased_edge = simulated(
    edges - scales / (n - 1), check=true_edge.exact, about="The average corrected estimate of θ."
)
average_unbiased_scale = simulated(
    scales * n / (n - 1), check=true_scale.exact, about="The average corrected estimate of σ."
)


# A test of whether the edge is the simulation's, with the scale taken as known.
alpha = given(0.05, source="constructed", about="The size of the test.")
null_law = stats.expon(true_edge.value, true_scale.value / n)


def all_longer(time: Real) -> Real:
    """The chance, at the null edge, that every journey takes longer than this."""
    theta, sigma = true_edge.exact, true_scale.exact
    shorter = mp.quad(lambda t: density(t, theta, sigma), [theta, time])
    return (1 - shorter) ** n


critical = computed(
    null_law.isf(alpha.value),
    check=mp.findroot(lambda time: mp.log(all_longer(time) / alpha.exact), (12, 13)),
    digits=3,
    about="The shortest journey above which the test rejects.",
)
p_value = computed(
    null_law.sf(edge.value),
    check=all_longer(edge.exact),
    digits=2,
    about="The p-value of the five journeys.",
)


@scope
def any_data(draw: Draw) -> Symbols:
    """Any sample, any edge below it and any scale, with ℓ built from the density."""
    sample = draw.reals(draw.integer(3, 5), 2, 9)
    best_edge, best_scale = search(sample)
    return {
        "n": len(sample),
        "x": sample,
        r"\theta": draw.real(-2, 2),
        r"\sigma": draw.real(1, 4),
        r"\ell": lambda theta, sigma: log_likelihood(sample, theta, sigma),
        "L": lambda theta, sigma: mp.exp(log_likelihood(sample, theta, sigma)),
        r"\hat\theta": best_edge,
        r"\hat\sigma": best_scale,
    }


@scope
def sampling(draw: Draw) -> Symbols:
    """One journey, and the estimators from n; any edge and scale, positive t and c, α below 1."""
    size, theta, sigma = draw.integer(2, 6), draw.real(0, 3), draw.real(1, 3)

    def shortest(time: Real) -> Real:
        # Any one journey may be the shortest, and all the others must then take longer.
        longer = mp.exp(-(time - theta) / sigma)
        return size * density(time, theta, sigma) * longer ** (size - 1)

    def excess(total: Real) -> Real:
        # The other journeys outlast the shortest by independent exponential times, whose total
        # has a gamma density.
        scaled = total / sigma
        return scaled ** (size - 2) * mp.exp(-scaled) / mp.factorial(size - 2) / sigma

    total_excess = continuous(excess, 0, mp.inf)
    return {
        "n": size,
        r"\theta": theta,
        r"\sigma": sigma,
        "t": draw.real(0, 2),
        "c": draw.real(0.5, 4),
        r"\alpha": draw.real(0.01, 0.5),
        r"\hat\sigma": total_excess.map(lambda total: total / size),
        r"\tilde\sigma": total_excess.map(lambda total: total / (size - 1)),
        "X_1": continuous(lambda time: density(time, theta, sigma), theta, mp.inf),
        r"\hat\theta": continuous(shortest, theta, mp.inf),
    }


@figure("shifted-exponential-edge")
def one_sided(figure: Figure) -> None:
    """A histogram of the simulated estimates of θ, under their exact density."""
    axes = figure.subplots()
    start, centre = true_edge.value, expected_edge.value
    counts, bins = np.histogram(edges, np.linspace(start, start + 6, 25))
    axes.stairs(counts / RUNS / np.diff(bins), bins, fill=True, color=BLUE, alpha=0.25)
    t = np.linspace(start, bins[-1], 100)
    axes.plot(t, stats.expon.pdf(t, start, true_scale.value / n), color=BLUE)
    axes.plot([start, start], [0, 0.97], color=INK, ls=":")
    axes.plot([centre, centre], [0, 0.71], color=ORANGE, ls="--")
    label(axes, start + 0.1, 0.94, f"true edge, {true_edge.text}")
    label(axes, centre + 0.1, 0.68, f"mean estimate, {expected_edge.text}", ORANGE)
    label(axes, start + 2.2, 0.22, "exact density", BLUE)
    axes.set(xlim=(start - 1, bins[-1]), ylim=(0, 1))
    axes.set(xlabel="estimate of the edge, in minutes", ylabel="density")
