"""The Wald ellipse and the delta method, for the gamma fit to ten repair times."""

from collections.abc import Callable

import numpy as np
from matplotlib.patches import Polygon
from mpmath import mp
from scipy import optimize, special, stats

from mle_article.examples import information_matrix as repairs
from mle_article.examples._surface import Matrix, curvature, gradient, summit
from mle_article.figures import BLUE, INK, ORANGE, Figure, Readout, Slider, dot, figure, label
from mle_article.formulas import Draw, Real, Symbols, discrete, lazy, multivariate_normal, scope
from mle_article.verify import computed, derived, given

level = given(0.95, source="constructed", percent=True, about="The confidence level.")
cutoff = computed(
    stats.chi2.ppf(level.value, 2),
    check=-2 * mp.log(1 - level.exact),
    digits=3,
    about="The chi-squared quantile on two degrees of freedom.",
)
log_likelihood = repairs.gamma_model(repairs.x.exact)
slopes = np.array([1 / repairs.rate.value, -repairs.shape.value / repairs.rate.value**2])
mean = derived(lambda a, b: a / b, repairs.shape, repairs.rate, digits=3, about="In hours.")
by_mean = curvature(lambda a, m: log_likelihood(a, a / m), [repairs.top[0], mean.exact])
mean_se = computed(
    np.sqrt(slopes @ np.linalg.solve(repairs.by_formula, slopes)),
    check=mp.sqrt((by_mean**-1)[1, 1]),
    digits=3,
    about="By the delta method, and from the curvature with the mean as a parameter.",
)
careless_se = derived(
    lambda a, b, se_a, se_b: mp.hypot(se_a / b, a * se_b / b**2),
    repairs.shape,
    repairs.rate,
    *repairs.se.values(),
    digits=3,
    about="The same, with the covariance wrongly left out.",
)

held_rate = given(0.3, source="constructed", about="A rate at which to hold the model.")
held_shape = computed(
    optimize.brentq(
        lambda a: special.digamma(a) - np.log(held_rate.value * np.array(repairs.x.value)).mean(),
        1,
        9,
    ),
    check=summit(lambda a: log_likelihood(a, held_rate.exact), [1.7])[0],
    digits=4,
    about="The MLE of the shape at that rate.",
)
predicted_shape = derived(
    lambda a, b, held, own, cross: a - cross / own * (held - b),
    repairs.shape,
    repairs.rate,
    held_rate,
    repairs.information["shape"],
    repairs.information["both"],
    digits=4,
    about="Its linear approximation.",
)

# The exercises.
spread = given([4, 3, 9], source="constructed", about="Two variances, with the covariance between.")
difference_se = derived(
    lambda v: mp.sqrt(v[0] - 2 * v[1] + v[2]), spread, digits=3, about="Of the difference."
)
unrelated_se = derived(
    lambda v: mp.sqrt(v[0] + v[2]), spread, digits=3, about="With no covariance."
)
offset = given([3, -3], source="constructed", about="The estimate minus a trial point.")
distance = computed(
    np.dot(offset.value, np.linalg.solve(np.array(spread.value)[[[0, 1], [1, 2]]], offset.value)),
    # The first error's share, then the second's once the first is allowed for.
    check=offset.exact[0] ** 2 / spread.exact[0]
    + (offset.exact[1] - offset.exact[0] * spread.exact[1] / spread.exact[0]) ** 2
    / (spread.exact[2] - spread.exact[1] ** 2 / spread.exact[0]),
    digits=3,
    about="The Wald statistic: by the inverse, and by conditioning.",
)
summary = given([50, 10, 2], source="constructed", about="A sample's size, mean and deviation.")
variation_se = computed(
    np.sqrt(
        (np.divide(summary.value[2], summary.value[1]) ** np.array([4, 2]))
        @ [1, 0.5]
        / summary.value[0]
    ),
    check=mp.sqrt(
        (
            curvature(
                lambda m, c: (
                    summary.exact[0]
                    * mp.fsum(
                        mp.log(mp.npdf(summary.exact[1] + side * summary.exact[2], m, c * m)) / 2
                        for side in (-1, 1)
                    )
                ),
                [summary.exact[1], summary.exact[2] / summary.exact[1]],
            )
            ** -1
        )[1, 1]
    ),
    digits=3,
    about="By the delta method, and from the curvature with the ratio as a parameter.",
)


@scope
def expansion(draw: Draw) -> Symbols:
    """Any concave quartic log-likelihood of two parameters, and any true value."""
    top, truth, bend = draw.vector(2), draw.vector(2), draw.positive_definite(2)

    def height(*theta: Real) -> Real:
        gap = mp.matrix(theta) - top
        return -mp.fdot(gap, bend * gap) / 2 - mp.fsum(g**4 for g in gap)

    # The curvature is quadratic along the segment, so Simpson's rule averages it exactly.
    start, middle, end = (curvature(height, at) for at in (truth, (truth + top) / 2, top))
    return {
        "n": draw.integer(2, 30),
        r"\hat\theta": top,
        r"\theta_0": truth,
        "u": gradient(height, truth),
        "A": (start + 4 * middle + end) / 6,
    }


@scope
def any_statistic(draw: Draw) -> Symbols:
    """Any statistic with two components, in a model with four outcomes and two parameters."""
    theta, table = draw.vector(2, -1, 1), draw.matrix(4, 2)
    k = discrete(repairs.OUTCOMES, lambda k: repairs.chance(k, *theta))

    def mean_slope(j: int) -> Matrix:
        return gradient(
            lambda a, b: mp.fsum(repairs.chance(k, a, b) * table[k, j] for k in repairs.OUTCOMES),
            theta,
        )

    return {
        r"\theta": theta,
        "t": k.map(lambda k: table[int(k), :].T),
        "u": k.map(lambda k: repairs.score(k, theta)),
        "G": lazy(lambda: [list(mean_slope(j)) for j in range(2)]),
        "I": repairs.expected,
        "V": lazy(lambda: repairs.expected(theta) ** -1),
    }


@scope
def linear_error(draw: Draw) -> Symbols:
    """Any normal error in two estimates, and any gradient."""
    spread = draw.positive_definite(2)
    return {"V": spread, "b": draw.vector(2), "z": multivariate_normal(mp.zeros(2, 1), spread)}


@scope
def gamma_mean(draw: Draw) -> Symbols:
    """Any gamma shape, rate and sample size."""
    n, point = draw.integer(2, 30), [draw.real(0.5, 4), draw.real(0.5, 3)]
    return {
        "n": n,
        r"\alpha": point[0],
        r"\lambda": point[1],
        "b": gradient(lambda a, b: a / b, point),
        "V": (n * curvature(repairs.gamma_model([1]), point)) ** -1,
    }


@scope
def quadratic(draw: Draw) -> Symbols:
    """Any quadratic log-likelihood of two parameters, and any value for the second."""
    top, bend, theta = draw.vector(2), draw.positive_definite(2), draw.vector(2)

    def height(theta1: Real, theta2: Real) -> Real:
        gap = mp.matrix([theta1, theta2]) - top
        return -mp.fdot(gap, bend * gap) / 2

    return {
        r"\theta": theta,
        r"\hat\theta": top,
        "J": bend,
        "u": gradient(height, theta),
        "Q": 2 * (height(*top) - height(*theta)),
        r"\tilde\theta_1": summit(lambda first: height(first, theta[1]), [0])[0],
    }


@scope
def variation(draw: Draw) -> Symbols:
    """Any normal mean, standard deviation and sample size."""
    n, mu, sigma = draw.integer(2, 30), draw.real(1, 5), draw.real(0.5, 2)
    pair = curvature(
        lambda m, s: mp.log(mp.npdf(mu - sigma, m, s) * mp.npdf(mu + sigma, m, s)), [mu, sigma]
    )
    return {
        "n": n,
        r"\mu": mu,
        r"\sigma": sigma,
        "c": sigma / mu,
        "b": gradient(lambda m, s: s / m, [mu, sigma]),
        "V": (n * pair / 2) ** -1,
    }


SIZES = [*range(10, 20), *range(20, 40, 2), *range(40, 80, 5), *range(80, 161, 10)]


@figure("wald-ellipse", height=3.8, sliders=[Slider("sample size", SIZES, start=10)])
def ellipse_on_surface(figure: Figure) -> Callable[[int], Readout]:
    """The log-likelihood and its Wald ellipse, for larger samples with the same estimates."""
    axes = figure.subplots()
    axes.set(xlim=(-0.4, 7), ylim=(-0.1, 1.5), xlabel="shape", ylabel="rate")
    top = np.array([repairs.shape.value, repairs.rate.value])
    dot(axes, top[0], top[1], INK)
    label(axes, 0, 1.38, "solid: likelihood region", BLUE)
    label(axes, 0, 1.25, "dashed: Wald ellipse", ORANGE)
    times = np.array(repairs.x.value)
    highest = np.mean(stats.gamma.logpdf(times, top[0], scale=1 / top[1]))
    # The log-likelihood is concave, so along each ray from its peak it passes each level once.
    turn, reach = np.linspace(0, 2 * np.pi, 73), np.linspace(0, 2, 201)
    one_reading = np.linalg.inv(repairs.by_formula / repairs.SIZE)
    rays = np.linalg.cholesky(one_reading) @ [np.cos(turn), np.sin(turn)]
    shapes, rates = np.maximum(top[:, None, None] + rays[..., None] * reach, 1e-9)
    heights = stats.gamma.logpdf(times[:, None, None], shapes, scale=1 / rates)
    falls = np.sqrt(2 * abs(highest - np.mean(heights, axis=0)))  # nearly straight along a ray

    def frame(n: int) -> Readout:
        radius = np.sqrt(cutoff.value / n)
        for share in 1 / 3, 2 / 3, 1:
            edge = top[:, None] + rays * [np.interp(share * radius, fall, reach) for fall in falls]
            axes.add_artist(Polygon(edge.T, color=BLUE, alpha=0.13, lw=0))
        axes.plot(*edge, color=BLUE)
        rim = radius * rays
        axes.plot(*(top[:, None] + rim), color=ORANGE, ls="--")

        tip = top + rim[:, 0]
        inverse = repairs.measured**-1 * repairs.SIZE / n
        exact_tip = mp.matrix(repairs.top) + inverse[:, 0] * mp.sqrt(cutoff.exact / inverse[0, 0])
        fall = log_likelihood(*repairs.top) - log_likelihood(*exact_tip)
        return {
            "W at the ellipse's right-hand end": computed(
                2 * n * (highest - stats.gamma.logpdf(times, tip[0], scale=1 / tip[1]).mean()),
                check=2 * n * fall / repairs.SIZE,
                places=2,
                about="Twice the drop in log-likelihood, where the ellipse puts it at the cut-off.",
            )
        }

    return frame
