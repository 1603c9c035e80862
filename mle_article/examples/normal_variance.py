"""The variance of a normal distribution: its estimate, and its bias simulated and derived."""

import numpy as np
from mpmath import mp
from scipy import special, stats

from mle_article.examples.gaussian_mean import x
from mle_article.figures import BLUE, INK, ORANGE, Figure, figure, label
from mle_article.fitting import fit_normal
from mle_article.formulas import Draw, Real, Symbols, lazy, normal, remembered, scope
from mle_article.verify import computed, derived, given, simulated

SEED = 3
runs = given(100_000, source="constructed", about="The number of simulated samples.")
n = len(x.exact)
# The second route never forms the sample mean: it adds the squared gaps between all pairs.
exact_squares = mp.fsum((a - b) ** 2 for a in x.exact for b in x.exact) / (2 * n)

estimate = computed(
    fit_normal(x.value).estimates["variance"],
    check=exact_squares / n,
    about="The maximum-likelihood estimate of σ² from the four observations.",
)
corrected = computed(
    np.var(x.value, ddof=1),
    check=exact_squares / (n - 1),
    digits=3,
    about="The unbiased estimate of σ² from the four observations.",
)

sd = derived(mp.sqrt, estimate, digits=3, about="The maximum-likelihood estimate of σ.")

samples = np.random.default_rng(SEED).standard_normal((runs.value, n))
estimates = samples.var(axis=1)
exact_mean = computed(
    np.trace(np.eye(n) - 1 / n) / n,  # the residuals' covariance matrix, averaged down its diagonal
    check=mp.mpf(n - 1) / n,
    about="The mean of the estimator from four observations, when σ² = 1.",
)
known_centre_mean = computed(
    stats.chi2.mean(n) / n,
    check=2 * mp.quad(lambda t: t**2 * mp.npdf(t), [0, 16]),
    about="The expected mean square about the true mean, when σ² = 1.",
)
corrected_mean = derived(
    lambda mean: mean * n / (n - 1), exact_mean, about="The mean of the corrected estimator."
)
about_sample_mean = simulated(
    estimates, check=exact_mean.exact, about="The mean square about the sample mean, on average."
)
about_true_mean = simulated(
    np.mean(samples**2, axis=1),
    check=known_centre_mean.exact,
    about="The mean square about the true mean, on average.",
)
after_correction = simulated(
    samples.var(axis=1, ddof=1),
    check=corrected_mean.exact,
    about="The corrected estimate, on average.",
)


def radial_moment(power: int, upto: Real = 15) -> Real:
    """Integrate a power of the residuals' length against its density, up to a constant."""
    return mp.quad(lambda r: r ** (power + n - 2) * mp.exp(-(r**2) / 2), [0, upto])


too_small = computed(
    special.chdtr(n - 1, n),
    check=radial_moment(0, upto=mp.sqrt(n)) / radial_moment(0),
    digits=3,
    percent=True,
    about="The chance that the estimate from four observations is below σ².",
)


root_mean = computed(
    np.sqrt(2 / (n - 1)) * special.gamma(n / 2) / special.gamma((n - 1) / 2),
    check=radial_moment(1) / radial_moment(0) / mp.sqrt(n - 1),
    digits=3,
    about="The mean of S from four observations, when σ = 1.",
)


def information(size: int, mu: Real, sigma2: Real) -> mp.matrix:
    """The covariance matrix of the two scores, from the derivatives of the log-density."""

    def scores(value: Real) -> mp.matrix:
        def log_density(m: Real, v: Real) -> Real:
            return mp.log(mp.npdf(value, m, mp.sqrt(v)))

        return mp.matrix([mp.diff(log_density, (mu, sigma2), by) for by in ((1, 0), (0, 1))])

    # Three-point Gauss–Hermite quadrature is exact here: each product has degree 4 at most.
    total = mp.zeros(2)
    for step, weight in (-1, 1), (0, 4), (1, 1):
        both = scores(mu + step * mp.sqrt(3 * sigma2))
        total += both * both.T * weight / 6
    return size * total


@scope
def any_data(draw: Draw) -> Symbols:
    """Any sample, with ℓ and I built from the normal density, and the estimates by root-finding."""
    sample = draw.reals(draw.integer(3, 5), -3, 3)

    def ell(mu: Real, sigma2: Real) -> Real:
        return mp.log(mp.fprod(mp.npdf(xi, mu, mp.sqrt(sigma2)) for xi in sample))

    @remembered
    def centre() -> Real:
        return mp.findroot(lambda mu: mp.diff(lambda m: ell(m, 1), mu), 0)

    def variance() -> Real:
        mu = centre()
        return 1 / mp.findroot(
            lambda w: w * mp.diff(lambda v: ell(mu, 1 / v), w), (0.1, 0.2), solver="secant"
        )

    return {
        "n": len(sample),
        "x": sample,
        r"\mu": draw.real(-3, 3),
        r"\sigma^2": draw.real(0.5, 4),
        r"\ell": ell,
        r"\hat\mu": lazy(centre),
        r"\hat\sigma^2": lazy(variance),
        "L": lambda mu, sigma2: mp.exp(ell(mu, sigma2)),
        "I": lambda mu, sigma2: information(len(sample), mu, sigma2),
    }


@scope
def normal_sample(draw: Draw) -> Symbols:
    """Two to four normal observations with any mean and variance, and any divisor c."""
    size, mu, sigma = draw.integer(2, 4), draw.real(-2, 2), draw.real(0.5, 2)
    sample = normal(mu, sigma).sample(size)

    def squares(data: list[Real]) -> Real:
        centre = mp.fsum(data) / size
        return mp.fsum((xi - centre) ** 2 for xi in data)

    return {
        "n": size,
        r"\mu": mu,
        r"\sigma": sigma,
        "c": draw.real(1, 6),
        "X": sample,
        "Q": sample.map(squares),
        r"\hat\sigma^2": sample.map(lambda data: squares(data) / size),
        "S^2": sample.map(lambda data: squares(data) / (size - 1)),
    }


@figure("normal-variance-too-small")
def too_small_on_average(figure: Figure) -> None:
    """Simulated estimates from four observations, under the exact density."""
    axes = figure.subplots()
    counts, edges = np.histogram(estimates, bins=30, range=(0, 3))
    axes.stairs(counts / runs.value / np.diff(edges), edges, fill=True, color=BLUE, alpha=0.25)
    grid, shape = np.linspace(0, np.sqrt(3), 100) ** 2, (n - 1) / 2
    density = (n / 2) ** shape * grid ** (shape - 1) * np.exp(-n * grid / 2) / special.gamma(shape)
    axes.plot(grid, density, color=BLUE)
    axes.vlines(exact_mean.value, 0, 1.16, color=ORANGE, ls="--")
    axes.vlines(1, 0, 0.98, color=INK, lw=1.2)
    label(axes, exact_mean.value + 0.05, 1.12, f"mean estimate, {exact_mean.text}", ORANGE)
    label(axes, 1.05, 0.93, "true variance, 1")
    label(axes, 1.6, 0.27, "exact density", BLUE)
    axes.set(xlabel="estimate of the variance", ylabel="density", xlim=(0, 3), ylim=(0, 1.2))
