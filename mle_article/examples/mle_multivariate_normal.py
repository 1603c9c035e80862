"""The MLE of a multivariate normal mean and covariance matrix, on five constructed pairs."""

import numpy as np
from mpmath import mp

from mle_article.examples._normal import Rows, bivariate, log_density
from mle_article.examples._surface import Matrix, summit
from mle_article.figures import BLUE, INK, ORANGE, Figure, dot, figure, label
from mle_article.formulas import Draw, Real, Symbols, lazy, multivariate_normal, scope
from mle_article.verify import computed, derived, given


def searched(rows: Rows) -> list[Real]:
    """The five estimates by Newton's method, started just off the sample's moments."""
    data = np.array(rows, dtype=float)
    moments = [*data.mean(axis=0), *np.cov(data.T, bias=True)[np.triu_indices(2)]]
    return summit(bivariate(rows), [1.000001 * float(moment) for moment in moments])


first = given([2, 4, 5, 6, 8], source="constructed", about="Five students' marks in one test.")
second = given([3, 7, 4, 8, 8], source="constructed", about="Their marks in another.")
marks = np.array([first.value, second.value], dtype=float)
spread = np.cov(marks, bias=True)
pairs = list(zip(first.exact, second.exact, strict=True))
top = summit(bivariate(pairs), [5, 6, 3.9, 3.3, 4.3])
mean = [
    computed(marks[j].mean(), check=top[j], places=0, about="A mean: by formula, and by search.")
    for j in range(2)
]
covariance = [
    computed(entry, check=found, places=1, about="An entry of the MLE: by formula, and by search.")
    for entry, found in zip(spread[np.triu_indices(2)], top[2:], strict=True)
]
correlation = derived(
    lambda a, c, b: c / mp.sqrt(a * b), *covariance, digits=3, about="The MLE of the correlation."
)
highest = computed(
    -5 / 2 * (2 * np.log(2 * np.pi) + np.log(np.linalg.det(spread)) + 2),
    check=bivariate(pairs)(*top),
    places=2,
    about="The maximized log-likelihood: by formula, and from the densities.",
)

# The exercises.
across = given([0, 2, 4, 6], source="constructed", about="The first coordinates of four points.")
up = given([1, 0, 5, 2], source="constructed", about="Their second coordinates.")
points = list(zip(across.exact, up.exact, strict=True))
asked = computed(
    np.cov(across.value, up.value, bias=True)[0, 1],
    check=summit(bivariate(points), [3, 2, 4.9, 1.9, 3.4])[3],
    digits=3,
    about="The MLE of their covariance: by formula, and by search.",
)
unbiased = derived(lambda c: c * 4 / 3, asked, digits=3, about="With the divisor n − 1.")
apart = mp.fsum(
    mp.log(mp.npdf(a, top[0], mp.sqrt(top[2])) * mp.npdf(b, top[1], mp.sqrt(top[4])))
    for a, b in pairs
)
statistic = computed(
    -5 * np.log(1 - correlation.value**2),
    check=2 * (highest.exact - apart),
    digits=3,
    about="The likelihood-ratio statistic for independence: by formula, and from the densities.",
)


def moments(rows: Rows) -> tuple[Matrix, Matrix]:
    """The mean, and the mean product less the product of the means."""
    data = mp.matrix(rows)
    centre = data.T * mp.ones(len(rows), 1) / len(rows)
    return centre, data.T * data / len(rows) - centre * centre.T


@scope
def any_data(draw: Draw) -> Symbols:
    """Any sample in two or three dimensions, and any trial mean and covariance matrix."""
    d, n = draw.integer(2, 3), draw.integer(4, 6)
    rows, sigma = draw.matrix(n, d).tolist(), draw.positive_definite(d)
    centre, scatter = moments(rows)
    return {
        "n": n,
        "d": d,
        "x": rows,
        r"\bar x": centre,
        "S": scatter,
        r"\mu": draw.vector(d),
        r"\Sigma": sigma,
        "K": draw.positive_definite(d),
        r"\ell": lambda mu, sigma: log_density(rows, mu, sigma),
        r"\lambda": lazy(
            lambda: [mp.re(root) for root in mp.eig(sigma**-1 * scatter, right=False)]
        ),
    }


@scope
def estimates(draw: Draw) -> Symbols:
    """Any sample of pairs, with the estimates found by search."""
    n = draw.integer(4, 5)
    rows = draw.matrix(n, 2).tolist()
    m1, m2, v1, c, v2 = searched(rows)
    centre, scatter = moments(rows)
    apart = mp.fsum(
        mp.log(mp.npdf(a, m1, mp.sqrt(v1)) * mp.npdf(b, m2, mp.sqrt(v2))) for a, b in rows
    )
    return {
        "n": n,
        "x": rows,
        r"\bar x": centre,
        "S": scatter,
        r"\hat\mu": [m1, m2],
        r"\hat\Sigma": [[v1, c], [c, v2]],
        "r": c / mp.sqrt(v1 * v2),
        "W": 2 * (bivariate(rows)(m1, m2, v1, c, v2) - apart),
    }


@scope
def sampling(draw: Draw) -> Symbols:
    """Three independent pairs from any bivariate normal distribution."""
    n, mu, sigma = 3, draw.vector(2), draw.positive_definite(2)
    joint = mp.zeros(2 * n)
    for i in range(0, 2 * n, 2):
        joint[i : i + 2, i : i + 2] = sigma
    stacked = multivariate_normal(mp.matrix(list(mu) * n), joint)

    def rows(entries: Matrix) -> Rows:
        return [[entries[2 * i], entries[2 * i + 1]] for i in range(n)]

    return {
        "n": n,
        r"\mu": mu,
        r"\Sigma": sigma,
        r"\bar x": stacked.map(lambda entries: moments(rows(entries))[0]),
        "S": stacked.map(lambda entries: moments(rows(entries))[1]),
    }


@scope
def five_students(draw: Draw) -> Symbols:
    """The five pairs of marks."""
    return {r"\hat\mu": top[:2], r"\hat\Sigma": [top[2:4], top[3:5]]}


@figure("fitted-bivariate-normal", height=3.8)
def fitted_contours(figure: Figure) -> None:
    """The five pairs, and two contours of the fitted density."""
    axes = figure.subplots()
    centre, turn = marks.mean(axis=1), np.linspace(0, 2 * np.pi, 120)
    rim = np.linalg.cholesky(spread) @ [np.cos(turn), np.sin(turn)]
    for radius in (1, 2):
        axes.plot(*(centre[:, None] + radius * rim), color=BLUE)
    dot(axes, marks[0], marks[1], INK)
    axes.plot(*centre, "+", color=ORANGE, ms=11, mew=2)
    label(axes, 6.4, 3.6, "contours of the\nfitted density", BLUE)
    axes.set(xlabel="first test", ylabel="second test", xlim=(0, 10), ylim=(1, 11))


@scope
def correlation_only(draw: Draw) -> Symbols:
    """Any pairs and any correlation, with the means known to be 0 and the variances 1."""
    n = draw.integer(2, 5)
    x, y = draw.reals(n, -2, 2), draw.reals(n, -2, 2)
    pairs = list(zip(x, y, strict=True))

    def ell(rho: Real) -> Real:
        spread = mp.sqrt(1 - rho**2)
        return mp.log(mp.fprod(mp.npdf(u) * mp.npdf(v, rho * u, spread) for u, v in pairs))

    return {
        "n": n,
        "a": mp.fsum(u**2 + v**2 for u, v in pairs) / n,
        "b": mp.fdot(x, y) / n,
        r"\rho": draw.real(-0.9, 0.9),
        r"\ell": ell,
    }
