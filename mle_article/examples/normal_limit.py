"""The estimator of an exponential rate on its way to a normal limit, and Hodges' estimator.

With a true rate of 1 the total wait T is gamma, and Z = √n (n/T − 1). First routes use SciPy's
gamma distribution. Second routes count events: T exceeds t when fewer than n have come by then.
"""

from collections.abc import Callable

import numpy as np
from mpmath import mp
from scipy import integrate, special

from mle_article.figures import BLUE, GREY, Figure, Readout, Slider, figure, label
from mle_article.formulas import Draw, Real, Symbols, normal, remembered, scope
from mle_article.verify import Value, computed

STOPS = [
    *range(5, 20),
    *range(20, 50, 5),
    *range(50, 100, 10),
    100,
    125,
    150,
    200,
    250,
    300,
    400,
    500,
]
CUT = 2


def tail(n: int, side: int) -> Value[float]:
    """The chance that Z is beyond the cut: above it for side 1, below minus it for side −1."""
    tail_of_total = special.gammainc if side > 0 else special.gammaincc
    t = n / (1 + side * CUT / mp.sqrt(n))
    fewer = mp.exp(-t) * mp.fsum(t**k / mp.factorial(k) for k in range(n))
    return computed(
        tail_of_total(n, n / (1 + side * CUT / np.sqrt(n))),
        check=1 - fewer if side > 0 else fewer,
        places=2,
        percent=True,
        about=f"The chance that Z is {'above ' if side > 0 else 'below −'}{CUT}, for {n} waits.",
    )


below = {str(n): tail(n, -1) for n in (10, 100, 500)}
above = {str(n): tail(n, 1) for n in (10, 100, 500)}
normal_tail = computed(
    special.ndtr(-CUT),
    check=mp.quad(mp.npdf, [CUT, 15]),
    places=2,
    percent=True,
    about="The chance that a standard normal variable is above 2.",
)


def hodges_risk(n: int, at_threshold: bool) -> Value[float]:
    """n times the mean squared error of Hodges' estimator, in units of the standard error."""
    cut = n**0.25
    truth = cut * at_threshold

    def loss(z: float) -> float:
        estimate = truth + z if abs(truth + z) > cut else 0
        return float((estimate - truth) ** 2 * np.exp(-z * z / 2) / np.sqrt(2 * np.pi))

    # Where the rule answers 0, the loss z² of the sample mean is replaced by the truth squared.
    c = mp.root(n, 4)
    m = c * at_threshold
    low, high = -c - m, c - m
    zeroed = mp.ncdf(high) - mp.ncdf(low)
    removed = zeroed - high * mp.npdf(high) + low * mp.npdf(low)
    where = "the threshold" if at_threshold else "zero"
    return computed(
        integrate.quad(loss, -20, 20, points=[-cut - truth, cut - truth])[0],
        check=1 - removed + m**2 * zeroed,
        places=3,
        about=f"Hodges' mean squared error over the MLE's, for n = {n} and μ at {where}.",
    )


at_zero = {str(n): hodges_risk(n, at_threshold=False) for n in (16, 81, 256)}
at_threshold = {str(n): hodges_risk(n, at_threshold=True) for n in (16, 81, 256)}


@scope
def any_waits(draw: Draw) -> Symbols:
    """Any exponential waits and true rate θ₀, with θ* found between it and the estimate."""
    x, truth = draw.reals(draw.integer(2, 5), 0.3, 3), draw.real(0.3, 3)

    @remembered
    def slope(rate: Real, order: int = 1) -> Real:
        return mp.diff(lambda r: mp.log(mp.fprod(r * mp.exp(-r * t) for t in x)), rate, order)

    # Each equation is put in a form that is straight, so that its search is short.
    peak = mp.findroot(lambda rate: rate * slope(rate), (0.3, 4))
    chord = (slope(peak) - slope(truth)) / (peak - truth)
    between = mp.findroot(lambda r: (-slope(r, 2)) ** -0.5 - (-chord) ** -0.5, (truth, peak))
    return {
        "n": len(x),
        r"\theta_0": truth,
        r"\hat\theta": peak,
        r"\theta^*": between,
        "U": slope,
        "J": lambda rate: -slope(rate, 2),
        # The third derivative falls as the rate grows, so it is greatest at the lower end.
        r"\bar H": slope(min(truth, peak), 3) / len(x),
    }


@scope
def one_wait(draw: Draw) -> Symbols:
    """Any rate, with the information as the curvature of one log density, the same at any wait."""
    wait = draw.real(0.3, 3)
    return {
        r"\lambda": draw.real(0.3, 3),
        "I_1": lambda lam: -mp.diff(lambda r: mp.log(r * mp.exp(-r * wait)), lam, 2),
    }


@scope
def on_the_edge(draw: Draw) -> Symbols:
    """The mean of n draws from N(0, 1), raised to zero whenever it is negative."""
    n = draw.integer(2, 30)
    return {"n": n, r"\bar X": normal(0, 1 / mp.sqrt(n)), "z": draw.real(0, 2)}


@scope
def near_the_edge(draw: Draw) -> Symbols:
    """The mean of n draws from N(μ, 1), for a small μ, when μ may not be negative."""
    n, mu = draw.integer(2, 9), draw.real(0.01, 0.2)

    def best(centre: Real) -> Real:
        def ell(trial: Real) -> Real:
            return mp.log(mp.npdf(centre, trial, 1 / mp.sqrt(n)))

        level = mp.findroot(lambda trial: mp.diff(ell, trial), 0)
        return max((trial for trial in (mp.zero, level) if trial >= 0), key=ell)

    mean = normal(mu, 1 / mp.sqrt(n))
    return {"n": n, r"\mu": mu, r"\bar X": mean, r"\hat\mu": mean.map(best)}


@figure("exponential-rate-normal-limit", sliders=[Slider("sample size n", STOPS, start=10)])
def approach(figure: Figure) -> Callable[[int], Readout]:
    """The exact density of the standardized estimator, over the standard normal density."""
    axes = figure.subplots()
    grid = np.linspace(-4, 5, 136)
    bell = np.exp(-(grid**2) / 2) / np.sqrt(2 * np.pi)
    axes.plot(grid, bell, color=GREY, ls="--")
    label(axes, 0.85, 0.33, "normal limit", GREY)
    axes.set(xlim=(-4, 5), ylim=(0, 0.48), xticks=[-4, -2, 0, 2, 4])
    axes.set(xlabel="standardized error Z", ylabel="density")

    def frame(stop: int) -> Readout:
        n = int(stop)
        z = grid[grid > -np.sqrt(n)]
        t = n / (1 + z / np.sqrt(n))
        density = np.exp((n + 1) * np.log(t) - t - special.gammaln(n)) / n**1.5
        axes.plot(z, density, color=BLUE)
        axes.fill_between(z, density, where=abs(z) > CUT - 1e-9, color=BLUE, alpha=0.25, lw=0)
        label(axes, -0.85, 0.44, f"exact, n = {n}", BLUE, ha="right")
        return {"chance below −2": tail(n, -1), "chance above 2": tail(n, 1)}

    return frame
