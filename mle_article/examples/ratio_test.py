"""Likelihood-ratio tests: exact cut-offs for a normal variance, and the full horse-kick table."""

from collections.abc import Sequence

import numpy as np
from matplotlib.patches import Rectangle
from mpmath import mp
from scipy import optimize, special, stats

from mle_article.examples._testing import (
    chi_squared_tail,
    critical_value,
    level,
    maximizer,
    p_value,
    poisson_log_likelihood,
)
from mle_article.figures import BLUE, GREY, INK, ORANGE, Figure, dot, figure, label
from mle_article.fitting import fit_poisson_regression
from mle_article.formulas import Draw, Real, Symbols, continuous, scope
from mle_article.verify import Floats, Value, computed, csv_file, derived, given, simulated

critical = {f"d{df}": critical_value(df) for df in (1, 2, 13)}

# Ten weighings, and a claim about their standard deviation.
n = given(10, source="constructed", about="The number of weighings.")
squares = given(100, source="constructed", about="Their sum of squares about their mean.")
claimed = given(2, source="constructed", about="The standard deviation under the null, in mg.")
q = derived(lambda s, sd: s / sd**2, squares, claimed, about="The observed value of Q.")
LAW = stats.chi2(n.value - 1)


# First routes use the article's formula for W, and one search inside another.
def w_of(q: Floats | float) -> Floats:
    return np.asarray(q - n.value - n.value * np.log(q / n.value))


def crossings(w: float) -> list[float]:
    sides = (1e-6, n.value), (n.value, 200)
    return [optimize.brentq(lambda q: float(w_of(q)) - w, a, b, xtol=1e-14) for a, b in sides]


def tails(w: float) -> float:
    low, high = crossings(w)
    return float(LAW.cdf(low) + LAW.sf(high))


# Second routes take W from the normal density, and its crossings from Lambert's function.
def exact_w(q: Real) -> Real:
    typical = mp.sqrt(q / n.exact)
    return 2 * n.exact * mp.log(mp.npdf(typical, 0, typical) / mp.npdf(typical, 0, 1))


def exact_crossings(w: Real) -> list[Real]:
    return [-n.exact * mp.lambertw(-mp.exp(-1 - w / n.exact), branch).real for branch in (0, -1)]


def exact_tails(w: Real) -> Real:
    low, high = (chi_squared_tail(end, n.value - 1) for end in exact_crossings(w))
    return 1 - low + high


w = computed(float(w_of(q.value)), check=exact_w(q.exact), places=2, about="The observed W.")
exact_critical = computed(
    optimize.brentq(lambda w: tails(w) - level.value, 1, 10),
    check=mp.findroot(lambda w: exact_tails(w) - level.exact, 4),
    places=2,
    about="The exact critical value of W.",
)
cuts = [
    computed(first, check=second, places=2, about="An exact cut-off for Q.")
    for first, second in zip(
        crossings(exact_critical.value), exact_crossings(exact_critical.exact), strict=True
    )
]
lower_tail = computed(
    LAW.cdf(cuts[0].value),
    check=1 - chi_squared_tail(cuts[0].exact, n.value - 1),
    places=1,
    percent=True,
    about="The null chance that Q falls below the lower cut-off.",
)
upper_tail = derived(
    lambda both, lower: both - lower,
    *(level, lower_tail),
    places=1,
    percent=True,
    about="The null chance that Q exceeds the upper cut-off.",
)
equal_cuts = [
    computed(
        first,
        check=mp.findroot(
            lambda q, tail=tail: chi_squared_tail(q, n.value - 1) - tail, round(first)
        ),
        places=2,
        about="A cut-off that leaves half of the level in its tail.",
    )
    for first, tail in zip(
        LAW.interval(1 - level.value), (1 - level.exact / 2, level.exact / 2), strict=True
    )
]
exact_p = computed(tails(w.value), check=exact_tails(w.exact), digits=2, about="The exact p-value.")
true_size = computed(
    tails(critical["d1"].value),
    check=exact_tails(critical["d1"].exact),
    places=1,
    percent=True,
    about="The true size of the test that takes its critical value from Wilks' theorem.",
)

# Deaths by horse kick in each corps, from 1875 to 1894.
SOURCE = "L. von Bortkiewicz (1898), as given in the data set VonBort in R's vcd package"
DEATHS = {
    "G": [0, 2, 2, 1, 0, 0, 1, 1, 0, 3, 0, 2, 1, 0, 0, 1, 0, 1, 0, 1],
    "I": [0, 0, 0, 2, 0, 3, 0, 2, 0, 0, 0, 1, 1, 1, 0, 2, 0, 3, 1, 0],
    "II": [0, 0, 0, 2, 0, 2, 0, 0, 1, 1, 0, 0, 2, 1, 1, 0, 0, 2, 0, 0],
    "III": [0, 0, 0, 1, 1, 1, 2, 0, 2, 0, 0, 0, 1, 0, 1, 2, 1, 0, 0, 0],
    "IV": [0, 1, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0],
    "V": [0, 0, 0, 0, 2, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 1, 1, 1, 1, 0],
    "VI": [0, 0, 1, 0, 2, 0, 0, 1, 2, 0, 1, 1, 3, 1, 1, 1, 0, 3, 0, 0],
    "VII": [1, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0, 0, 2, 1, 0, 2, 0],
    "VIII": [1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1],
    "IX": [0, 0, 0, 0, 0, 2, 1, 1, 1, 0, 2, 1, 1, 0, 1, 2, 0, 1, 0, 0],
    "X": [0, 0, 1, 1, 0, 1, 0, 2, 0, 2, 0, 0, 0, 0, 2, 1, 3, 0, 1, 1],
    "XI": [0, 0, 0, 0, 2, 4, 0, 1, 3, 0, 1, 1, 1, 1, 2, 1, 3, 1, 3, 1],
    "XIV": [1, 1, 2, 1, 1, 3, 0, 4, 0, 1, 0, 3, 2, 1, 0, 2, 1, 1, 0, 0],
    "XV": [0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 2, 2, 0, 0, 0, 0],
}
year = given(list(range(1875, 1895)), source=SOURCE, about="The years.")
corps = {
    name: given(counts, source=SOURCE, about=f"Deaths in corps {name} in each year.")
    for name, counts in DEATHS.items()
}
download = csv_file("horse-kicks-by-corps.csv", year=year, **corps)

# First routes fit a Poisson regression to every cell. Second routes use the article's fitted means.
table = np.array([one.value for one in corps.values()]).T
YEARS, CORPS = table.shape
year_columns = np.repeat(np.eye(YEARS), CORPS, axis=0)[:, 1:]
corps_columns = np.tile(np.eye(CORPS), (YEARS, 1))[:, 1:]
rows = list(zip(*(one.exact for one in corps.values()), strict=True))
by_year = [mp.fsum(row) for row in rows]
by_corps = [mp.fsum(one.exact) for one in corps.values()]
deaths = computed(table.sum(), check=mp.fsum(by_year), about="All the deaths.")


def height(first: float, years: Sequence[Real], units: Sequence[Real]) -> Value[float]:
    """The maximum of ℓ for a model that shares the deaths among years and corps in these ratios."""
    scale = deaths.exact / (mp.fsum(years) * mp.fsum(units))
    means = [scale * a * b for a in years for b in units]
    second = poisson_log_likelihood([count for row in rows for count in row], means)
    return computed(first, check=second, places=2, about="A model's maximum log-likelihood.")


def regression(*columns: Floats) -> float:
    return fit_poisson_regression(np.hstack(columns), table.ravel()).log_likelihood


heights = {
    "one": height(stats.poisson.logpmf(table, table.mean()).sum(), [1] * YEARS, [1] * CORPS),
    "years": height(regression(year_columns), by_year, [1] * CORPS),
    "corps": height(regression(corps_columns), [1] * YEARS, by_corps),
    "both": height(regression(year_columns, corps_columns), by_year, by_corps),
}
FREEDOM = {"years": YEARS - 1, "corps": CORPS - 1, "both": YEARS + CORPS - 2}
statistic = {
    name: derived(
        lambda larger, smaller: 2 * (larger - smaller),
        *(heights[name], heights["one"]),
        places=1,
        about="Twice the gain in log-likelihood over the model with one rate.",
    )
    for name in FREEDOM
}
p = {name: p_value(statistic[name], df) for name, df in FREEDOM.items()}


def evenness(totals: Floats) -> Floats:
    """W for equal Poisson means, along the last axis."""
    return np.asarray(2 * special.rel_entr(totals, totals.mean(-1, keepdims=True)).sum(-1))


def equal_means(counts: Sequence[Real]) -> Real:
    """The same W, from the two maximized log-likelihoods."""
    pooled = [mp.fsum(counts) / len(counts)] * len(counts)
    return 2 * (poisson_log_likelihood(counts, counts) - poisson_log_likelihood(counts, pooled))


worst, best = (
    derived(mp.fsum, corps[name], about=f"All the deaths in corps {name}.")
    for name in ("XI", "VIII")
)
pair = computed(
    float(evenness(np.array([worst.value, best.value]))),
    check=equal_means([worst.exact, best.exact]),
    places=1,
    about="W for the hypothesis that corps XI and VIII share a rate.",
)
pair_p = p_value(pair)

# Under one rate, each death is equally likely to fall in any year, and in any corps.
RUNS, TOTAL = 20_000, sum(map(sum, DEATHS.values()))
TIE = 1e-6  # a simulated statistic that equals ours must count, whatever its rounding


def shared_out(groups: int) -> Floats:
    return np.random.default_rng(1).multinomial(TOTAL, [1 / groups] * groups, RUNS).astype(float)


def placed_singly(groups: int) -> Floats:
    places = np.random.default_rng(2).integers(groups, size=(RUNS, TOTAL), dtype=np.uint8)
    return np.array([np.bincount(run, minlength=groups) for run in places], dtype=float)


def extremes(totals: Floats) -> Floats:
    return np.sort(totals)[:, [0, -1]]


GROUPS = {"years": YEARS, "corps": CORPS}
shared = {name: shared_out(groups) for name, groups in GROUPS.items()}
placed = {name: placed_singly(groups) for name, groups in GROUPS.items()}
simulated_p = {
    name: simulated(
        evenness(shared[name]) >= statistic[name].value - TIE,
        check=evenness(placed[name]) >= float(statistic[name].exact) - TIE,
        about="The share of tables, simulated with one rate, whose W is at least ours.",
    )
    for name in GROUPS
}
some_pair = simulated(
    evenness(extremes(shared["corps"])) >= pair.value - TIE,
    check=evenness(extremes(placed["corps"])) >= float(pair.exact) - TIE,
    about="The share of simulated tables in which some pair of corps differs as much as ours.",
)

# The exercises.
faults = given([12, 20, 28], source="constructed", about="Breakdowns of three machines in a year.")
faults_w = computed(
    float(evenness(faults.value)),
    check=equal_means(faults.exact),
    places=2,
    about="W for the hypothesis that the three machines share a rate.",
)
faults_p = p_value(faults_w, 2)
edge_cut = computed(
    10 * stats.beta.ppf(level.value, 8, 1),
    check=10 * mp.root(level.exact, 8),
    places=2,
    about="The cut-off for the largest of eight uniform observations, with a null endpoint of ten.",
)


@scope
def normal_sample(draw: Draw) -> Symbols:
    """Any normal sample; each maximum, with or without a restriction, is found by search."""
    x = [draw.real(-2, -1), draw.real(1, 2), *draw.reals(draw.integer(1, 3), -2, 2)]
    size, sd, mean = len(x), draw.real(0.5, 2), draw.real(-1, 1)

    def ell(mu: Real, sigma: Real) -> Real:
        return mp.log(mp.fprod(mp.npdf(xi, mu, sigma) for xi in x))

    def best_sd(mu: Real) -> Real:
        return mp.exp(maximizer(lambda log_sd: ell(mu, mp.exp(log_sd)), 0)[0])

    (centre,) = maximizer(lambda mu: ell(mu, sd), 0)  # the same whatever σ is
    spread, restricted = best_sd(centre), best_sd(mean)
    scatter = mp.fsum((xi - centre) ** 2 for xi in x)
    return {
        "n": size,
        "x": x,
        r"\mu": draw.real(-2, 2),
        r"\sigma": draw.real(0.5, 2),
        r"\mu_0": mean,
        r"\sigma_0": sd,
        r"\ell": ell,
        r"\hat\sigma": spread,
        r"\tilde\sigma": restricted,
        "Q": scatter / sd**2,
        "t": (centre - mean) / mp.sqrt(scatter / (size - 1) / size),
        "W": 2 * (ell(centre, spread) - ell(centre, sd)),
        r"W_\mu": 2 * (ell(centre, spread) - ell(mean, restricted)),
    }


@scope
def any_likelihood(draw: Draw) -> Symbols:
    """Any Poisson count, tested against any mean."""
    count, null = draw.integer(1, 9), draw.real(1, 9)

    def ell(mean: Real) -> Real:
        return poisson_log_likelihood([count], [mean])

    ratio = mp.exp(ell(null)) / mp.exp(ell(count))
    return {
        r"\ell": ell,
        r"\hat\theta": count,
        r"\tilde\theta": null,
        r"\Lambda": ratio,
        "W": 2 * (ell(count) - ell(null)),
    }


@scope
def any_table(draw: Draw) -> Symbols:
    """Any small table of Poisson counts; the rate for each row, and for all, is found by search."""
    r, c = draw.integer(2, 3), draw.integer(2, 3)
    x = [draw.integers(c, 1, 5) for _ in range(r)]

    def fitted(counts: list[Real]) -> tuple[Real, Real]:
        def ell(log_rate: Real) -> Real:
            return poisson_log_likelihood(counts, [mp.exp(log_rate)] * len(counts))

        (log_rate,) = maximizer(ell, 2)
        return mp.exp(log_rate), ell(log_rate)

    rates, tops = zip(*(fitted(row) for row in x), strict=True)
    rate, top = fitted([count for row in x for count in row])
    return {
        "r": r,
        "c": c,
        "i": draw.integer(1, r),
        "R": [mp.fsum(row) for row in x],
        "N": mp.fsum(mp.fsum(row) for row in x),
        r"\hat\lambda": list(rates),
        r"\tilde\lambda": rate,
        "W": 2 * (mp.fsum(tops) - top),
    }


@scope
def uniform_maximum(draw: Draw) -> Symbols:
    """The largest, M, of n uniform observations under the null hypothesis."""
    size, end, alpha = draw.integer(2, 8), draw.real(1, 10), draw.real(0.02, 0.2)

    def density(m: Real) -> Real:
        return size * m ** (size - 1) / end**size

    largest = continuous(density, 0, end)
    return {
        "n": size,
        r"\theta_0": end,
        r"\alpha": alpha,
        "w": draw.real(0.5, 6),
        "M": largest,
        r"\Lambda": largest.map(lambda m: (1 / end) ** size / (1 / m) ** size),
        "c": mp.findroot(
            lambda c: mp.quad(density, [0, c], method="gauss-legendre") - alpha, (0.9 * end, end)
        ),
    }


@figure("exact-two-sided-cut-offs", height=4.8)
def level_and_tails(figure: Figure) -> None:
    """W as a function of Q, above the null density of Q with the two tails shaded."""
    top, bottom = figure.subplots(2, sharex=True)
    values = np.linspace(0.2, 30, 300)
    low, high = (cut.value for cut in cuts)
    top.plot(values, w_of(values), color=BLUE)
    top.plot([low, high], [exact_critical.value] * 2, color=ORANGE, ls="--", lw=1.4)
    dot(top, [low, high], [exact_critical.value] * 2, ORANGE)
    label(top, 13, exact_critical.value + 0.8, f"W = {exact_critical.text}", ORANGE, ha="center")
    bottom.plot(values, LAW.pdf(values), color=BLUE)
    for tail in np.linspace(0, low, 40), np.linspace(high, 30, 40):
        bottom.fill_between(tail, LAW.pdf(tail), color=ORANGE, alpha=0.6, lw=0)
    for axes in top, bottom:
        for end in low, high:
            axes.axvline(end, color=GREY, lw=1, ls=":")
    label(bottom, low + 0.4, 0.012, f"{lower_tail.text} below a", ORANGE)
    label(bottom, high + 0.4, 0.014, f"{upper_tail.text} above b", ORANGE)
    top.set(ylim=(0, 10), ylabel="statistic W")
    bottom.set(xlim=(0, 31), ylim=(0, 0.115), xlabel="Q", ylabel="null density of Q")


@figure("horse-kicks-by-year-and-corps", height=5.4)
def full_table(figure: Figure) -> None:
    """Every count, shaded by its size, with the totals of the years and of the corps."""
    axes = figure.subplots()
    for (i, j), count in np.ndenumerate(table):
        if count:
            axes.add_artist(Rectangle((j - 0.5, i - 0.5), 1, 1, fc=BLUE, alpha=count / 8, lw=0))
        label(axes, j, i, f"{count:.0f}", INK if count else GREY, ha="center")
    for i, total in enumerate(table.sum(axis=1)):
        label(axes, CORPS + 0.3, i, f"{total:.0f}", ORANGE, ha="center")
    for j, total in enumerate([*table.sum(axis=0), table.sum()]):
        label(axes, j + 0.3 * (j == CORPS), YEARS + 0.3, f"{total:.0f}", ORANGE, ha="center")
    upright = [rf"$\mathrm{{{name}}}$" if len(name) == 1 else name for name in corps]
    axes.set_xticks([*range(CORPS), CORPS + 0.3], [*upright, "all"], rotation=90)
    axes.set_yticks([*range(YEARS), YEARS + 0.3], [*(f"{y:.0f}" for y in year.value), "all"])
    axes.set(xlim=(-0.6, CORPS + 1), ylim=(YEARS + 1, -0.6), xlabel="corps")
    axes.grid(visible=False)
