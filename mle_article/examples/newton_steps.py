"""Newton's method and its relatives, on the six students of the gradient descent example."""

from collections.abc import Callable
from itertools import product

import numpy as np
from mpmath import mp
from scipy import special

from mle_article.examples import descent_steps as descent
from mle_article.examples.descent_steps import Floats, gradient, hessian, hours, passed
from mle_article.figures import BLUE, FAINT, GREY, ORANGE, Figure, Readout, Slider, figure, label
from mle_article.formulas import Draw, Real, Symbols, counting, lazy, remembered, scope
from mle_article.verify import computed

STEPS = 6
rows = descent.design(hours.value)


# First routes: iteratively reweighted least squares.
def height(beta: Floats) -> Floats:
    """At one pair of coefficients, or at each of a grid of pairs."""
    return np.asarray(special.log_expit((2 * passed.value - 1) * (beta @ rows.T)).sum(axis=-1))


def reweighted(beta: Floats) -> Floats:
    p = special.expit(rows @ beta)
    root = np.sqrt(p * (1 - p))
    working = rows @ beta + (passed.value - p) / root**2
    return np.asarray(np.linalg.lstsq(root[:, None] * rows, root * working)[0])


# Second routes: Newton's step, from numerical derivatives.
def log_likelihood(a: Real, b: Real) -> Real:
    return -len(hours.exact) * descent.losses["raw"](a, b)


def newton(f: descent.Surface, at: Real) -> Real:
    return at - mp.lu_solve(hessian(f, at), gradient(f, at))


path, exact_path = [np.zeros(2)], [mp.zeros(2, 1)]
for _ in range(10):
    path.append(reweighted(path[-1]))
    exact_path.append(newton(log_likelihood, exact_path[-1]))

intercept, slope = (
    [
        computed(
            path[t][j],
            check=exact_path[t][j],
            places=8,
            about=f"After step {t}: by weighted least squares, and by Newton's formula.",
        )
        for t in range(1, STEPS + 1)
    ]
    for j in range(2)
)
covariance = np.linalg.inv(len(rows) * descent.curvature(hours.value, path[-1]))
exact_covariance = (-hessian(log_likelihood, exact_path[-1])) ** -1
error = [
    computed(
        np.sqrt(covariance[j, j]),
        check=mp.sqrt(exact_covariance[j, j]),
        places=3,
        about="A standard error: from the weights, and from a numerical Hessian.",
    )
    for j in range(2)
]

# The exercise: at (1, 1) this surface has the score (2, -1) and the information [[4, 1], [1, 2]].
BY_HAND = np.array([[4, 1], [1, 2]])


def quadratic(a: Real, b: Real) -> Real:
    return 7 * a + 2 * b - 2 * a**2 - a * b - b**2


top = mp.findroot(lambda a, b: list(gradient(quadratic, (a, b))), (0, 0))
by_hand = [
    computed(
        1 + np.linalg.solve(BY_HAND, [2, -1])[j],
        check=top[j],
        places=3,
        about="After one step: by the formula, and as the top of a quadratic with these slopes.",
    )
    for j in range(2)
]


@scope
def any_surface(draw: Draw) -> Symbols:
    """A Poisson regression with two coefficients, any guess, and any change of coordinates."""
    x, y = draw.matrix(3, 2, -1, 1).tolist(), draw.integers(3, 0, 4)
    theta, change = draw.vector(2, -1, 1), draw.positive_definite(2) * mp.matrix([[1, 1], [0, 1]])

    def surface(*t: Real) -> Real:
        etas = (mp.fdot(row, t) for row in x)
        return mp.fsum(k * eta - mp.exp(eta) for k, eta in zip(y, etas, strict=True))

    def moved(*t: Real) -> Real:
        return surface(*(change * mp.matrix(t)))

    u, information = gradient(surface, theta), -hessian(surface, theta)
    phi = remembered(lambda: mp.lu_solve(change, theta))
    return {
        r"\ell": lambda theta: surface(*theta),
        r"\theta": theta,
        "u": u,
        "J": information,
        "v": draw.vector(2),
        "q": lambda v: surface(*theta) + (u.T * v)[0] - (v.T * information * v)[0] / 2,
        r"\theta_{\text{new}}": lazy(lambda: newton(surface, theta)),
        "A": change,
        r"\phi": lazy(phi),
        r"\phi_{\text{new}}": lazy(lambda: newton(moved, phi())),
    }


@scope
def one_parameter(draw: Draw) -> Symbols:
    """The log of a Poisson mean, and any guess. Taylor's intermediate point is found by search."""
    count = draw.integer(1, 6)

    def curve(theta: Real) -> Real:
        return count * theta - mp.exp(theta)

    best = mp.findroot(lambda t: mp.diff(curve, t), 1)
    theta = best + draw.choice([-1, 1]) * draw.real(0.1, 0.8)
    slope, bend, gap = mp.diff(curve, theta), mp.diff(curve, theta, 2), best - theta
    between = mp.findroot(
        lambda xi: slope + bend * gap + mp.diff(curve, xi, 3) * gap**2 / 2, theta + gap / 3
    )
    return {
        r"\ell": curve,
        r"\theta": theta,
        r"\hat\theta": best,
        r"\xi": between,
        r"\theta_{\text{new}}": theta - slope / bend,
    }


@scope
def any_link(draw: Draw) -> Symbols:
    """Three binary responses with a probit link. The information averages over every outcome."""
    x, y, beta = draw.matrix(3, 2, -1, 1), draw.integers(3, 0, 1), draw.vector(2, -1, 1)
    eta = list(x * beta)
    mu, d = [mp.ncdf(e) for e in eta], [mp.diff(mp.ncdf, e) for e in eta]
    v = [m * (1 - m) for m in mu]

    def surface(outcome: list[int]) -> descent.Surface:
        signs = [2 * k - 1 for k in outcome]
        return lambda *b: mp.log(
            mp.fprod(mp.ncdf(s * e) for s, e in zip(signs, x * mp.matrix(b), strict=True))
        )

    information = mp.zeros(2)
    for outcome in product((0, 1), repeat=3):
        curve = surface(list(outcome))
        score = gradient(curve, beta)
        information += mp.exp(curve(*beta)) * score * score.T
    u = gradient(surface(y), beta)
    return {
        "X": x,
        "x": x,
        "y": y,
        "d": d,
        "v": v,
        "u": u,
        r"\mu": mu,
        r"\eta": eta,
        r"\beta": beta,
        "I": lambda beta: information,
        "W": mp.diag([d[i] ** 2 / v[i] for i in range(3)]),
        "z": [eta[i] + (y[i] - mu[i]) / d[i] for i in range(3)],
        r"\beta_{\text{new}}": beta + mp.lu_solve(information, u),
    }


@scope
def secant(draw: Draw) -> Symbols:
    """Any step on a concave quadratic, and any old matrix. The update is multiplied out."""
    old, s = draw.positive_definite(3), draw.vector(3)
    d = draw.positive_definite(3) * s
    bend, image = (d.T * s)[0], old * d
    new = old + (bend + (d.T * image)[0]) * s * s.T / bend**2 - (image * s.T + s * image.T) / bend
    return {"B": old, "s": s, "d": d, "V": mp.eye(3) - d * s.T / bend, r"B_{\text{new}}": new}


@scope
def poisson_mean(draw: Draw) -> Symbols:
    """Any Poisson counts, and any guess at their mean."""
    n, mean = draw.integer(2, 5), draw.real(0.5, 4)
    x = draw.integers(n, 1, 6)

    def log_mass(k: Real, lam: Real) -> Real:
        return k * mp.log(lam) - lam - mp.loggamma(k + 1)

    return {
        "n": n,
        "x": x,
        r"\lambda": mean,
        r"\ell": lambda lam: mp.fsum(log_mass(k, lam) for k in x),
        "X": counting(lambda k: mp.exp(log_mass(k, mean)), at=mean),
    }


@figure(
    "newton-against-descent",
    height=4,
    sliders=[Slider("steps", [*range(10), *range(10, 101, 5)], start=100)],
)
def race(figure: Figure) -> Callable[[int], Readout]:
    """The two methods on the contours of one log-likelihood, from one start."""
    axes = figure.subplots()
    a, b = np.meshgrid(np.linspace(-3.6, 0.7, 70), np.linspace(-0.25, 1.55, 70))
    levels = height(path[-1]) - np.array([3.2, 1.6, 0.8, 0.4, 0.2, 0.07, 0.02])
    surface = height(np.stack([a, b], axis=-1))
    axes.contour(a, b, surface, levels, colors=FAINT, linestyles="solid", linewidths=1)
    axes.plot(*path[-1], marker="+", ms=16, color=GREY)
    label(axes, path[-1][0] - 0.12, path[-1][1] + 0.1, "MLE", GREY, ha="right")
    label(axes, 0.08, -0.1, "start", GREY)
    label(axes, -3.5, 0.08, "Newton (squares)", BLUE)
    label(axes, -3.5, -0.08, "gradient descent (dots)", ORANGE)
    axes.set(xlim=(-3.6, 0.7), ylim=(-0.25, 1.55), xlabel="intercept", ylabel="slope")

    def frame(stop: int) -> Readout:
        t = int(stop)
        last = min(t, len(path) - 1)  # By then Newton's method has stopped moving.
        slow, fast = np.array(descent.paths["raw"][: t + 1]), np.array(path[: last + 1])
        axes.plot(*fast.T, color=BLUE, marker="s", ms=5, lw=1.4)
        axes.plot(*slow.T, color=ORANGE, marker="o", ms=3, lw=1.4)
        return {
            "log-likelihood, Newton": computed(
                float(height(fast[-1])),
                check=log_likelihood(*exact_path[last]),
                places=4,
                about="By weighted least squares, and by Newton's formula.",
            ),
            "log-likelihood, gradient descent": computed(
                float(height(slow[-1])),
                check=log_likelihood(*descent.exact_paths["raw"][t]),
                places=4,
                about="By the formula for the gradient, and by numerical derivatives.",
            ),
        }

    return frame
