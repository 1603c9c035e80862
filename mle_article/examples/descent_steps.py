"""Gradient descent on a logistic regression for six constructed students."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from mpmath import mp
from numpy.typing import NDArray
from scipy import special

from mle_article.examples import _surface
from mle_article.figures import BLUE, GREY, ORANGE, Figure, dot, figure, label
from mle_article.formulas import Draw, Real, Symbols, discrete, lazy, remembered, scope
from mle_article.verify import computed, derived, given

hours = given([1, 2, 3, 4, 5, 6], source="constructed", about="Hours of revision.")
passed = given([0, 1, 0, 1, 1, 1], source="constructed", about="1 for a pass, and 0 for a fail.")

Floats = NDArray[np.float64]
Surface = Callable[..., Real]


# First routes use the formulas for the derivatives.
def design(x: Floats) -> Floats:
    return np.column_stack([np.ones(len(x)), x])


def descend(x: Floats, rate: float, steps: int) -> list[Floats]:
    rows, path = design(x), [np.zeros(2)]
    for _ in range(steps):
        errors = special.expit(rows @ path[-1]) - passed.value
        path.append(path[-1] - rate * rows.T @ errors / len(x))
    return path


def curvature(x: Floats, beta: Floats) -> Floats:
    rows = design(x)
    p = special.expit(rows @ beta)
    return np.asarray(rows.T * (p * (1 - p)) @ rows / len(x))


# Second routes differentiate the loss numerically.
def loss_for(x: Sequence[Real]) -> Surface:
    def loss(a: Real, b: Real) -> Real:
        odds = (mp.exp(a + b * xi) for xi in x)
        chances = ((w if y else 1) / (1 + w) for w, y in zip(odds, passed.exact, strict=True))
        return -mp.log(mp.fprod(chances)) / len(x)

    return loss


def gradient(f: Surface, at: Sequence[Real]) -> Real:
    return _surface.gradient(f, at)


def hessian(f: Surface, at: Sequence[Real]) -> Real:
    return -_surface.curvature(f, at)


def exact_descent(loss: Surface, rate: Real, steps: int) -> list[Real]:
    path = [mp.zeros(2, 1)]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(loss, path[-1]))
    return path


def lowest(loss: Surface) -> Real:
    return mp.matrix(_surface.summit(lambda a, b: -loss(a, b), [0, 0]))


def eigenvalues(matrix: Real) -> list[Real]:
    return sorted(mp.eigsy(matrix, eigvals_only=True))


rate = {
    "raw": given(0.25, source="constructed", about="The learning rate for the raw hours."),
    "centred": given(1, source="constructed", about="The learning rate for the centred hours."),
}
inputs = {"raw": hours.value, "centred": hours.value - hours.value.mean()}
losses = {
    "raw": loss_for(hours.exact),
    "centred": loss_for([x - mp.fsum(hours.exact) / len(hours.exact) for x in hours.exact]),
}
# Even on the raw hours, this many steps leave an error far below the digits printed.
paths = {name: descend(x, rate[name].value, 5000) for name, x in inputs.items()}
exact_paths = {name: exact_descent(loss, rate[name].exact, 100) for name, loss in losses.items()}
minima = {name: lowest(loss) for name, loss in losses.items()}

estimate = [
    computed(
        paths["raw"][-1][j],
        check=minima["raw"][j],
        places=3,
        about="A coefficient: by gradient descent, and by solving the score equations.",
    )
    for j in range(2)
]
slope = {
    name: [
        computed(
            paths[name][t][1],
            check=exact_paths[name][t][1],
            places=3,
            about=f"The slope at step {t}.",
        )
        for t in (1, 10, 100)
    ]
    for name in inputs
}
# The loss curves most at zero, where every probability is a half.
bound = {
    name: computed(
        np.linalg.eigvalsh(curvature(x, np.zeros(2)))[-1],
        check=eigenvalues(hessian(losses[name], (0, 0)))[-1],
        digits=3,
        about="The greatest curvature of the loss anywhere.",
    )
    for name, x in inputs.items()
}
bends = {name: eigenvalues(hessian(loss, minima[name])) for name, loss in losses.items()}
condition = {
    name: computed(
        np.linalg.cond(curvature(x, paths[name][-1])),
        check=bends[name][1] / bends[name][0],
        digits=3,
        about="The condition number of the Hessian at the minimum.",
    )
    for name, x in inputs.items()
}

# Stochastic descent on the centred hours. Both routes take the students in the same order.
shuffler = np.random.default_rng(0)
schedule = [(epoch, int(i)) for epoch in range(1, 101) for i in shuffler.permutation(6)]


def stochastic_descent() -> Floats:
    rows, beta = design(inputs["centred"]), np.zeros(2)
    for epoch, i in schedule:
        beta -= 3 / epoch * (special.expit(rows[i] @ beta) - passed.value[i]) * rows[i]
    return beta


def exact_stochastic_descent() -> Real:
    centre = mp.fsum(hours.exact) / len(hours.exact)

    def own_loss(i: int, a: Real, b: Real) -> Real:
        p = mp.sigmoid(a + b * (hours.exact[i] - centre))
        return -mp.log(p if passed.exact[i] else 1 - p)

    beta = mp.zeros(2, 1)
    for epoch, i in schedule:
        beta -= 3 * gradient(partial(own_loss, i), beta) / epoch
    return beta


stochastic_slope = computed(
    stochastic_descent()[1],
    check=exact_stochastic_descent()[1],
    places=3,
    about="The slope after 100 shuffled epochs: by the gradient's formula, and numerically.",
)

# The exercises.
counts = given([2, 5, 3, 6], source="constructed", about="Poisson counts.")
small_rate = given(0.1, source="constructed", about="A learning rate.")


def count_loss(theta: Real) -> Real:
    mean = mp.exp(theta)
    chances = (mp.exp(-mean) * mean**k / mp.factorial(k) for k in counts.exact)
    return -mp.log(mp.fprod(chances)) / len(counts.exact)


first_step = computed(
    small_rate.value * (counts.value.mean() - 1),
    check=-small_rate.exact * mp.diff(count_loss, 0),
    places=2,
    about="The log of the Poisson mean, after one step from zero.",
)
summed_step = derived(
    lambda step, x: step * len(x), first_step, counts, places=2, about="With a summed loss."
)
largest_rate = computed(
    2 / counts.value.mean(),
    check=2 / mp.diff(count_loss, mp.findroot(lambda t: mp.diff(count_loss, t), 1), 2),
    places=2,
    about="The learning rate above which the minimum repels.",
)


@scope
def bowl(draw: Draw) -> Symbols:
    """A loss in two parameters whose curvature varies between m and M, and any step."""
    least, best, theta = draw.real(0.2, 1), draw.vector(2), draw.vector(2)
    most, eta = least + draw.real(0.5, 4), draw.real(0.01, 1)

    @remembered
    def along(u: Real) -> Real:
        # The second derivative of log cosh lies between 0 and 1.
        return least * u**2 / 2 + (most - least) * mp.log(mp.cosh(u))

    def loss(theta: Real) -> Real:
        return mp.fsum(along(t - b) for t, b in zip(theta, best, strict=True))

    g = remembered(lambda: gradient(lambda *t: loss(t), theta))
    return {
        "C": loss,
        "m": least,
        "M": most,
        "g": lazy(g),
        "v": draw.vector(2),
        r"\eta": eta,
        r"\theta": theta,
        r"\hat\theta": best,
        r"\theta_{\text{new}}": lazy(lambda: theta - eta * g()),
    }


@scope
def parabola(draw: Draw) -> Symbols:
    """Any parabola, any guess and any learning rate."""
    a, best, theta, eta = draw.real(0.5, 4), draw.real(-2, 2), draw.real(-3, 3), draw.real(0.1, 2)
    return {
        "a": a,
        r"\eta": eta,
        r"\theta": theta,
        r"\hat\theta": best,
        r"\theta_{\text{new}}": theta - eta * mp.diff(lambda t: a * (t - best) ** 2 / 2, theta),
    }


@scope
def students(draw: Draw) -> Symbols:
    """The six students, and any intercept and slope."""
    beta = draw.vector(2, -1, 1)
    return {
        "n": len(hours.exact),
        "X": [[1, x] for x in hours.exact],
        "y": list(passed.exact),
        "p": [mp.sigmoid(beta[0] + beta[1] * x) for x in hours.exact],
        r"\beta": beta,
        "C": lambda beta: losses["raw"](*beta),
    }


@scope
def one_at_random(draw: Draw) -> Symbols:
    """Any few readings with a squared-error loss, and the gradient for one picked at random."""
    n = draw.integer(2, 4)
    points, theta = [draw.vector(2) for _ in range(n)], draw.vector(2)

    def own(i: Real) -> list[Real]:
        return list(gradient(lambda *t: mp.norm(mp.matrix(t) - points[int(i)]) ** 2, theta))

    return {
        r"\theta": theta,
        "C": lambda theta: mp.fsum(mp.norm(theta - point) ** 2 for point in points) / n,
        "g": discrete(range(n), lambda i: mp.mpf(1) / n).map(own),
    }


@scope
def noisy_mean(draw: Draw) -> Symbols:
    """A stream of normal readings, with the loss of half a squared error for each."""
    t, eta, sigma = draw.integer(2, 5), draw.real(0.1, 0.9), draw.real(0.5, 2)
    x, theta = draw.reals(t, -3, 3), draw.real(-3, 3)

    def step(guess: Real, reading: Real, rate: Real) -> Real:
        return guess - rate * mp.diff(lambda u: (reading - u) ** 2 / 2, guess)

    guess = theta
    for count, reading in enumerate(x, start=1):
        guess = step(guess, reading, mp.mpf(1) / count)
    # A reading taken k steps ago has the weight eta (1 - eta)^k in the present guess.
    settled = mp.nsum(lambda k: (eta * (1 - eta) ** k * sigma) ** 2, [0, mp.inf])
    return {
        "t": t,
        "x": x,
        "v": settled,
        r"\eta": eta,
        r"\sigma": sigma,
        r"\theta_{\text{new}}": guess,
    }


@scope
def poisson_counts(draw: Draw) -> Symbols:
    """The exercise's counts, and any log of their mean."""
    return {"x": list(counts.exact), "C": count_loss, r"\theta": draw.real(-1, 2)}


@figure("descent-three-rates", height=5.2)
def three_rates(figure: Figure) -> None:
    """Four steps on a parabola of curvature 1, at three learning rates."""
    grid = np.linspace(-2.2, 2.2, 100)
    cases = [(0.2, "small: creeps"), (1.7, "large: zigzags in"), (2.15, "too large: diverges")]
    for axes, (eta, words) in zip(figure.subplots(3, sharex=True), cases, strict=True):
        guesses = -(1.1 if eta > 2 else 1.9) * (1 - eta) ** np.arange(5)
        axes.plot(grid, grid**2 / 2, color=GREY, lw=1.4)
        axes.plot(guesses, guesses**2 / 2, color=BLUE, marker="o", ms=4, lw=1.4)
        dot(axes, guesses[0], guesses[0] ** 2 / 2, ORANGE)
        label(axes, guesses[0] - 0.1, guesses[0] ** 2 / 2 - 0.3, "start", ORANGE, ha="right")
        label(axes, 0, 2.25, words, BLUE, ha="center")
        axes.set(xlim=(-2.5, 2.5), ylim=(-0.15, 2.6), xticks=[], yticks=[], ylabel="loss")
    axes.set(xlabel="parameter")


@figure("descent-noise")
def noise(figure: Figure) -> None:
    """Stochastic descent towards the mean of the hours, at a fixed and at a falling rate."""
    axes = figure.subplots()
    picks = np.random.default_rng(3).choice(hours.value, 300)
    steps = np.arange(len(picks) + 1)
    for rates, colour, width in (np.full(len(picks), 0.2), ORANGE, 1), (1 / steps[1:], BLUE, 2.2):
        guesses = [0.0]
        for pick, eta in zip(picks, rates, strict=True):
            guesses.append(guesses[-1] + eta * (pick - guesses[-1]))
        axes.plot(steps, guesses, color=colour, lw=width)
    axes.axhline(hours.value.mean(), color=GREY, lw=1, ls=":")
    label(axes, 150, 5.5, "fixed rate (thin)", ORANGE, ha="center")
    label(axes, 150, 1.3, "falling rate (thick)", BLUE, ha="center")
    label(axes, 305, hours.value.mean() + 0.25, "MLE", GREY)
    axes.set(xlim=(-3, 335), ylim=(0, 6), xlabel="step", ylabel="estimate of a mean")
