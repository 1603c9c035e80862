"""The bootstrap for a failure rate, worked exactly, as if from infinitely many resamples."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import accumulate, product
from statistics import median, pvariance

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.figures import BLUE, ORANGE, Figure, Readout, Slider, figure, label
from mle_article.formulas import Draw, Real, Symbols, continuous, discrete, scope
from mle_article.verify import Floats, Value, computed, derived, given

hours = given(
    [3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487],
    source="Proschan (1963), Technometrics 5, 375-383; seen in copies of R's boot::aircondit",
    about="Hours between failures of one aircraft's air conditioning.",
)
N = len(hours.value)
TAILS = {"low": Fraction(1, 40), "high": Fraction(39, 40)}
rate = derived(lambda x: 1000 * N / mp.fsum(x), hours, digits=3, about="Failures per 1000 hours.")
information_se = derived(lambda r: r / mp.sqrt(N), rate, places=2, about="From the information.")
variation = derived(
    lambda x: mp.sqrt(N * mp.fdot(x, x) / mp.fsum(x) ** 2 - 1),
    hours,
    places=2,
    about="The standard deviation of the data over their mean.",
)


# The parametric bootstrap. A refitted rate is the fitted one times N / G, where G is gamma.
# First routes use SciPy's distributions. Second routes integrate the density.
def gamma_density(g: Real, n: int = N) -> Real:
    return g ** (n - 1) * mp.exp(-g) / mp.factorial(n - 1)


def gamma_below(g: Real) -> Real:
    return mp.gammainc(N, 0, g, regularized=True)


def gamma_quantile(share: Fraction) -> Value[float]:
    first = stats.gamma.ppf(float(share), N)
    second = mp.findroot(lambda g: gamma_below(g) - mp.mpf(share), first)
    return computed(first, check=second, digits=4, about=f"The {share} quantile of G.")


def refitted_moment(power: int) -> Real:
    return mp.quad(lambda g: (rate.exact * N / g) ** power * gamma_density(g), [0, N, mp.inf])


g = {end: gamma_quantile(share) for end, share in TAILS.items()}
refitted = stats.invgamma(N, scale=N * rate.value)
refitted_mean = refitted_moment(1)
parametric = {
    "bias": computed(
        refitted.mean() - rate.value,
        check=refitted_mean - rate.exact,
        places=2,
        about="The parametric bootstrap's bias.",
    ),
    "se": computed(
        refitted.std(),
        check=mp.sqrt(refitted_moment(2) - refitted_mean**2),
        places=2,
        about="The parametric bootstrap's standard error.",
    ),
}
corrected = derived(lambda r, b: r - b, rate, parametric["bias"], places=2, about="Less its bias.")

# Each interval's ends are fixed multiples of the estimate.
z = computed(
    stats.norm.ppf(0.975),
    check=mp.sqrt(2) * mp.erfinv(mp.mpf("0.95")),
    digits=3,
    about="The two-sided normal critical value.",
)
METHODS = "normal", "percentile", "basic", "studentized"
ends: dict[str, dict[str, Value[float]]] = {method: {} for method in METHODS}
for end, other, sign in ("low", "high", -1), ("high", "low", 1):
    about = f"The {end} end of the interval."
    ends["normal"][end] = derived(
        lambda r, z, se, sign=sign: r + sign * z * se,
        rate,
        z,
        parametric["se"],
        places=1,
        about=about,
    )
    ends["percentile"][end] = derived(lambda r, g: r * N / g, rate, g[other], places=1, about=about)
    ends["basic"][end] = derived(
        lambda r, g: 2 * r - r * N / g, rate, g[end], places=1, about=about
    )
    ends["studentized"][end] = derived(lambda r, g: r * g / N, rate, g[end], places=1, about=about)


def misses(low: Value[float], high: Value[float]) -> dict[str, Value[float]]:
    """How often the interval lies wholly below the true rate, and wholly above it."""
    return {
        "below": computed(
            stats.gamma.sf(N * high.value / rate.value, N),
            check=1 - gamma_below(N * high.exact / rate.exact),
            places=1,
            percent=True,
            about="The chance that the interval lies below the true rate.",
        ),
        "above": computed(
            stats.gamma.cdf(N * low.value / rate.value, N),
            check=gamma_below(N * low.exact / rate.exact),
            places=1,
            percent=True,
            about="The chance that the interval lies above the true rate.",
        ),
    }


missed = {name: misses(**pair) for name, pair in ends.items()}


# The nonparametric bootstrap. Whole-number data let us find the chance of every resampled total:
# first by convolution, and second by counting the resamples in exact arithmetic.
def chances_of_totals(sample: Floats) -> Floats:
    one_draw = np.bincount(np.rint(sample).astype(int)) / len(sample)
    size = len(sample) * (len(one_draw) - 1) + 1
    return np.fft.irfft(np.fft.rfft(one_draw, size) ** len(sample), size)


def one_more_draw(ways: dict[int, int], sample: list[int]) -> dict[int, int]:
    extended: dict[int, int] = {}
    for (total, count), value in product(ways.items(), sample):
        extended[total + value] = extended.get(total + value, 0) + count
    return extended


chances = chances_of_totals(hours.value)[1:]
rates = 1000 * N / np.arange(1, len(chances) + 1)
ways = reduce(one_more_draw, [[int(x) for x in hours.exact]] * N, {0: 1})
totals = sorted(ways)
first_moment, second_moment = (
    mp.fsum(ways[total] * (mp.mpf(1000 * N) / total) ** power for total in totals) / N**N
    for power in (1, 2)
)


def resampled_quantile(share: Fraction) -> Value[float]:
    """A high rate comes from a low total."""
    running = accumulate(ways[total] for total in totals)
    total = next(t for t, count in zip(totals, running, strict=True) if count >= (1 - share) * N**N)
    return computed(
        rates[np.searchsorted(chances.cumsum(), float(1 - share))],
        check=Fraction(1000 * N, total),
        places=1,
        about=f"The {share} quantile of the resampled rates.",
    )


nonparametric = {
    "bias": computed(
        float(chances @ rates) - rate.value,
        check=first_moment - rate.exact,
        places=2,
        about="The nonparametric bootstrap's bias.",
    ),
    "se": computed(
        float(np.sqrt(chances @ (rates - chances @ rates) ** 2)),
        check=mp.sqrt(second_moment - first_moment**2),
        places=2,
        about="The nonparametric bootstrap's standard error.",
    ),
    **{end: resampled_quantile(share) for end, share in TAILS.items()},
}

# The exercises.
three = given([2, 5, 11], source="constructed", about="Three observations.")
medians = [median(resample) for resample in product(three.exact, repeat=3)]
lowest_median = computed(
    stats.binom.sf(1, 3, 1 / 3),
    check=Fraction(medians.count(three.exact[0]), len(medians)),
    digits=3,
    about="The chance that a resample's median is the smallest observation.",
)
median_bias = computed(
    lowest_median.value * (three.value[0] + three.value[2] - 2 * three.value[1]),
    check=mp.fsum(medians) / len(medians) - median(three.exact),
    digits=3,
    about="The bootstrap bias of the median.",
)
report = given([20, 22, 14, 34], source="constructed", about="Estimate, mean and two quantiles.")
report_corrected = derived(lambda r: 2 * r[0] - r[1], report, about="The corrected estimate.")
report_low = derived(lambda r: 2 * r[0] - r[3], report, about="The basic interval's low end.")
report_high = derived(lambda r: 2 * r[0] - r[2], report, about="The basic interval's high end.")


@scope
def resampling(draw: Draw) -> Symbols:
    """Any small sample, with every one of its resamples listed."""
    x = draw.reals(draw.integer(2, 4), 0, 5)
    n = len(x)
    one = discrete(range(n), lambda _: mp.one / n).map(lambda i: x[int(i)])
    resample = one.sample(n)
    return {
        "n": n,
        "x": x,
        r"\hat\sigma^2": mp.fdot(x, x) / n - (mp.fsum(x) / n) ** 2,
        r"\bar X^*": resample.map(lambda values: mp.fsum(values) / n),
        "M^*": resample.map(max),
    }


@scope
def refitting(draw: Draw) -> Symbols:
    """The rate refitted to n exponential waits, whose total is G over the fitted rate."""
    n, fitted = draw.integer(3, 12), draw.real(0.5, 3)
    scaled_total = continuous(lambda g: gamma_density(g, n), 0, mp.inf)
    refit = scaled_total.map(lambda g: 1 / (g / fitted / n))
    return {
        "n": n,
        r"\hat\lambda": fitted,
        "G": scaled_total,
        r"\hat\lambda^*": refit,
        "Z^*": refit.map(lambda rate: (rate - fitted) / (rate / mp.sqrt(n))),
    }


@scope
def uniform_refit(draw: Draw) -> Symbols:
    """The largest of n values drawn uniformly below the fitted endpoint."""
    n, fitted = draw.integer(2, 8), draw.real(1, 4)
    largest = continuous(lambda m: n * m ** (n - 1) / fitted**n, 0, fitted)
    return {"n": n, r"\hat\theta": fitted, "c": draw.real(0, 1), "M^*": largest}


TRUE_MEAN = 100


@figure(
    "bootstrap-beside-the-truth",
    sliders=[
        Slider("sample size n", [10, 20, 40, 80, 160], start=40),
        Slider("sample", range(1, 7), 1),
    ],
)
def beside_the_truth(figure: Figure) -> Callable[[int, int], Readout]:
    """The bootstrap distribution of a mean's error, from one sample, and the true distribution."""
    axes = figure.subplots()
    edges, grid = np.arange(-350, 351, 25), np.linspace(-350, 350, 141)
    axes.set(xlim=(-350, 350), ylim=(0, 0.0085), yticks=[])
    axes.set(xlabel="error of the mean × √n", ylabel="density")
    label(axes, -340, 0.0079, "bars: bootstrap", BLUE)
    label(axes, 340, 0.0079, "curve: the truth", ORANGE, ha="right")

    def frame(n: int, number: int) -> Readout:
        n = int(n)
        sample = np.random.default_rng([1979, int(number)]).exponential(TRUE_MEAN, n).round()
        chances = chances_of_totals(sample)
        errors = (np.arange(len(chances)) - sample.sum()) / np.sqrt(n)
        heights = np.histogram(errors, edges, weights=chances)[0] / np.diff(edges)
        axes.stairs(heights, edges, fill=True, color=BLUE, alpha=0.4)
        truth = stats.gamma(n, loc=-TRUE_MEAN * np.sqrt(n), scale=TRUE_MEAN / np.sqrt(n))
        axes.plot(grid, truth.pdf(grid), color=ORANGE)
        variance = pvariance([Fraction(int(value)) for value in sample])
        return {
            "bootstrap standard error": computed(
                np.sqrt(chances @ errors**2 / n),
                check=mp.sqrt(mp.mpf(variance) / n),
                places=1,
                about="From the chances of every resampled total, and from the sample's variance.",
            ),
            "true standard error": computed(
                truth.std() / np.sqrt(n),
                check=TRUE_MEAN / mp.sqrt(n),
                places=1,
                about="From the gamma distribution of the mean, and as σ/√n.",
            ),
        }

    return frame
