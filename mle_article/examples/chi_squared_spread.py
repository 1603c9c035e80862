"""The chi-squared distribution, and the spread of six constructed weighings."""

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.figures import BLUE, GREEN, ORANGE, Figure, figure, label
from mle_article.formulas import Draw, Real, Symbols, normal, remembered, scope
from mle_article.verify import computed, derived, given

x = given([47, 53, 50, 46, 54, 50], source="constructed", about="Six weighings, in milligrams.")
sigma = given(2, source="constructed", about="The standard deviation that the maker claims.")


# First routes use SciPy. Second routes use the incomplete gamma function, or a closed form.
def tail(q: Real, d: int) -> Real:
    return mp.gammainc(mp.mpf(d) / 2, q / 2, regularized=True)


def cut_off(d: int, per_cent: int) -> Real:
    return mp.findroot(lambda q: 100 * tail(q, d) + per_cent - 100, d + 2)


def squares_about_mean(data: list[Real]) -> Real:
    return mp.fsum((each - mp.fsum(data) / len(data)) ** 2 for each in data)


quantile = {
    f"d{d}": {
        str(level): computed(
            stats.chi2.ppf(level / 100, d),
            check=cut_off(d, level),
            places=2,
            about=f"The {level} per cent quantile, with {d} degrees of freedom.",
        )
        for level in (95, 99)
    }
    for d in (1, 2, 3, 5, 10)
}
mean = derived(lambda x: mp.fsum(x) / len(x), x, about="The mean of the weighings.")
statistic = derived(
    lambda x, sigma: squares_about_mean(x) / sigma**2,
    x,
    sigma,
    about="The squared distances from the mean, added and divided by the claimed variance.",
)
chance = computed(
    stats.chi2.sf(statistic.value, 5),
    check=tail(statistic.exact, 5),
    digits=2,
    about="The chance of so wide a spread, if the claim is true.",
)
radius = computed(
    3 * np.sqrt(stats.chi2.ppf(0.9, 2)),
    check=3 * mp.sqrt(2 * mp.log(10)),
    digits=3,
    about="The radius that holds nine darts in ten, if each error has standard deviation 3 cm.",
)
sample_size = computed(
    # The small allowance is for rounding, since the bound is met exactly.
    next(n for n in range(2, 1000) if stats.chi2.var(n - 1, scale=1 / (n - 1)) < 0.01 + 1e-12),
    check=1 + 2 * 10**2,
    about="The least n at which the sample variance has a relative standard deviation of a tenth.",
)


@scope
def any_degrees(draw: Draw) -> Symbols:
    """Q adds the squares of d standard normals; f is found from the chance of each radius."""
    d = draw.integer(1, 4)
    z = normal(0, 1).sample(d)

    def shell(r: Real) -> Real:
        return r ** (d - 1) * mp.exp(-(r**2) / 2)

    total = remembered(lambda: mp.quad(shell, [0, 4, mp.inf]))
    return {
        "d": d,
        "Z": z,
        "Q": z.map(lambda z: mp.fdot(z, z)),
        "q": draw.real(0.1, 8),
        "a": draw.real(0.5, 5),
        "f": lambda q: shell(mp.sqrt(q)) / total() * mp.diff(mp.sqrt, q),
    }


@scope
def one_square(draw: Draw) -> Symbols:
    """One standard normal variable."""
    return {"Z": normal(0, 1), "q": draw.real(0.1, 6)}


@scope
def any_sample(draw: Draw) -> Symbols:
    """Any normal sample X, its standardized values Z, and Q, its scaled spread."""
    n, centre, sd = draw.integer(2, 4), draw.real(-2, 2), draw.real(0.5, 2)
    sample = normal(centre, sd).sample(n)
    return {
        "n": n,
        r"\mu": centre,
        r"\sigma": sd,
        "X": sample,
        "Z": sample.map(lambda x: [(each - centre) / sd for each in x]),
        "Q": sample.map(lambda x: squares_about_mean(x) / sd**2),
        "S^2": sample.map(lambda x: squares_about_mean(x) / (n - 1)),
    }


@scope
def darts(draw: Draw) -> Symbols:
    """F is the chance of landing within r of the centre, added up over vertical strips."""

    def inside(r: Real) -> Real:
        # Each strip is named by an angle, which keeps the integrand smooth at the disc's edge.
        def strip(angle: Real) -> Real:
            across, up = r * mp.sin(angle), r * mp.cos(angle)
            return mp.npdf(across, 0, 3) * (2 * mp.ncdf(up, 0, 3) - 1) * up

        return 2 * mp.quad(strip, [0, mp.pi / 2], method="gauss-legendre")

    return {"r": draw.real(1, 8), "F": inside}


@figure("chi-squared-densities")
def densities(figure: Figure) -> None:
    """Three chi-squared densities."""
    axes = figure.subplots()
    q = np.linspace(0.01, 22, 300)
    curves = (1, BLUE, "-", 1.1, 0.36), (3, ORANGE, "--", 3, 0.19), (10, GREEN, "-.", 10, 0.115)
    for d, colour, dashes, across, up in curves:
        axes.plot(q, stats.chi2.pdf(q, d), color=colour, ls=dashes)
        label(axes, across, up, f"d = {d}", colour)
    axes.set(xlim=(0, 22), xticks=range(0, 21, 5), ylim=(0, 0.42), xlabel="q", ylabel="density")
