"""Five ways to remove a nuisance parameter, each on a small constructed case."""

from collections.abc import Sequence

import numpy as np
from mpmath import mp

from mle_article.examples._level_point import level_point
from mle_article.examples._normal import bivariate, log_density
from mle_article.examples._surface import summit
from mle_article.figures import BLUE, ORANGE, Figure, dot, figure, label
from mle_article.formulas import Draw, Real, Symbols, discrete, scope
from mle_article.verify import computed, derived, given


def two_counts(x: Real, y: Real, psi: Real, lam: Real) -> Real:
    return mp.fprod(
        mp.exp(-mean) * mean**k / mp.factorial(k) for k, mean in ((x, lam), (y, psi * lam))
    )


def pair_chance(treated: Real, control: Real, psi: Real, lam: Real) -> Real:
    """Of one pair's outcomes, when the odds of success are psi times lam, and lam."""
    return mp.fprod(odds**won / (1 + odds) for won, odds in ((treated, psi * lam), (control, lam)))


def in_order(psi: Real) -> Real:
    """The chance that each failure is the one seen, among those still at risk."""
    hazards = [psi, 1, psi]
    return mp.fprod(hazards[i] / mp.fsum(hazards[i:]) for i in range(3))


def difference_likelihood(differences: Sequence[Real], variance: Real) -> Real:
    return mp.fprod(mp.npdf(d, 0, mp.sqrt(variance + variance)) for d in differences)


counts = given([4, 10], source="constructed", about="Accidents in two periods of equal length.")
before, after = counts.exact
rate_ratio = computed(
    counts.value[1] / counts.value[0],
    check=summit(lambda psi, lam: mp.log(two_counts(before, after, psi, lam)), [2.4, 4.1])[0],
    places=1,
    about="The MLE of the ratio of the rates.",
)

split = given([15, 5], source="constructed", about="Pairs won by the treated, and by the control.")
conditional = computed(
    split.value[0] / split.value[1],
    check=level_point(
        lambda psi: (
            pair_chance(1, 0, psi, 1) ** split.exact[0]
            * pair_chance(0, 1, psi, 1) ** split.exact[1]
            / (pair_chance(1, 0, psi, 1) + pair_chance(0, 1, psi, 1)) ** sum(split.exact)
        ),
        1,
        6,
    ),
    places=0,
    about="The conditional estimate of the odds ratio.",
)
unconditional = computed(
    conditional.value**2,
    check=summit(
        lambda psi, one, other: (
            split.exact[0] * mp.log(pair_chance(1, 0, psi, one))
            + split.exact[1] * mp.log(pair_chance(0, 1, psi, other))
        ),
        [8.8, 0.33, 0.33],
    )[0],
    places=0,
    about="The ordinary MLE, by formula and by a search over the nuisance parameters too.",
)

differences = given([1, -2, 3, 2], source="constructed", about="Differences within four pairs.")
marginal = computed(
    np.mean(np.square(differences.value)) / 2,
    check=level_point(lambda v: difference_likelihood(differences.exact, v), 1, 5),
    places=2,
    about="The variance that maximizes the marginal likelihood.",
)

hazard_ratio = computed(
    np.sqrt(0.5), check=level_point(in_order), digits=3, about="From the partial likelihood."
)

readings = given([4, 6, 7, 11, 12, 14], source="constructed", about="Two from each of 3 batches.")
batches = np.reshape(readings.value, (3, 2))
between_squares = 2 * np.sum((batches.mean(axis=1) - batches.mean()) ** 2)
within_square = batches.var(axis=1, ddof=1).mean()
pairs = bivariate([readings.exact[i : i + 2] for i in (0, 2, 4)])


def full(mu: Real, between: Real, within: Real) -> Real:
    return pairs(mu, mu, between + within, between, between + within)


def restricted(between: Real, within: Real) -> Real:
    """The log of the likelihood's integral over the mean, in which its log is a parabola."""
    below, at, above = (full(mu, between, within) for mu in (-1, 0, 1))
    bend, slope = 2 * at - below - above, (above - below) / 2
    return at + slope**2 / (2 * bend) - mp.log(bend) / 2


by_ml, by_reml = summit(full, [9, 8.6, 4])[1:], summit(restricted, [13.9, 4])
within = computed(within_square, check=by_reml[1], places=0, about="The variance within batches.")
ml = computed(
    (between_squares / 3 - within_square) / 2,
    check=by_ml[0],
    digits=3,
    about="The variance between batches, by maximum likelihood.",
)
reml = computed(
    (between_squares / 2 - within_square) / 2,
    check=by_reml[0],
    places=0,
    about="The variance between batches, by REML.",
)

# The exercises.
trial = given([40, 12, 8, 40], source="constructed", about="Both, treated, control, neither.")
asked = derived(lambda k: k[1] / k[2], trial, places=2, about="The conditional estimate.")
squared = derived(lambda psi: psi**2, asked, places=2, about="The ordinary MLE.")
factor = given(100, source="constructed", about="Centimetres in a metre.")
shift = derived(lambda c: mp.log(c), factor, digits=3, about="The fall in the log-likelihood.")


@scope
def poisson_pair(draw: Draw) -> Symbols:
    """Any two Poisson counts, and any ratio of their means."""
    x, y, psi = draw.integer(1, 9), draw.integer(1, 9), draw.real(0.3, 3)

    def best(psi: Real) -> Real:
        return level_point(lambda lam: two_counts(x, y, psi, lam), 0.3, 16)

    return {
        "x": x,
        "y": y,
        r"\psi": psi,
        r"\lambda": draw.real(1, 5),
        r"\tilde\lambda": best(psi),
        "L": lambda psi, lam: two_counts(x, y, psi, lam),
    }


@scope
def matched_pair(draw: Draw) -> Symbols:
    """One matched pair, with any odds ratio and any odds for the control."""
    psi, lam = draw.real(0.3, 5), draw.real(0.3, 3)
    outcomes = discrete(range(4), lambda k: pair_chance(int(k) // 2, int(k) % 2, psi, lam))
    return {
        r"\psi": psi,
        r"\lambda": lam,
        "Y": outcomes.map(lambda k: int(k) // 2),
        "X": outcomes.map(lambda k: int(k) % 2),
        r"\tilde\lambda": level_point(lambda lam: pair_chance(1, 0, psi, lam), 0.2, 3),
    }


@scope
def paired_readings(draw: Draw) -> Symbols:
    """Any differences within pairs."""
    n = draw.integer(2, 4)
    d = draw.reals(n, 1, 4)
    return {
        "n": n,
        "d": d,
        r"\tilde\sigma^2": level_point(lambda v: difference_likelihood(d, v), 0.4, 9),
    }


@scope
def three_patients(draw: Draw) -> Symbols:
    """The chance of the order seen, by integration over the control's time of failure."""
    psi = draw.real(0.3, 3)
    # If the control's survival function is s at that time, a treated patient's is s to the psi.
    chance = mp.quad(lambda s: (1 - s**psi) * s**psi, [0, 1])
    return {r"\psi": psi, "L": chance, r"\hat\psi": hazard_ratio.exact}


@scope
def contrasts(draw: Draw) -> Symbols:
    """Any design and covariance matrix, with the density of orthonormal error contrasts."""
    design, y, spread = draw.matrix(4, 2), draw.vector(4), draw.positive_definite(4)
    away = mp.qr(design)[0][:, 2:].T
    whiten = mp.cholesky(spread) ** -1
    return {
        "X": design,
        "V": spread,
        "c": draw.real(2, 100),
        "r": y - design * mp.lu_solve(whiten * design, whiten * y),
        r"\ell_{\mathrm R}": log_density([list(away * y)], mp.zeros(2, 1), away * spread * away.T),
    }


@figure("conditional-and-profile")
def two_likelihoods(figure: Figure) -> None:
    """The conditional and the profile log-likelihood of the odds ratio in matched pairs."""
    axes = figure.subplots()
    wins, losses = split.value

    def fall(odds: np.ndarray) -> np.ndarray:
        share = wins / (wins + losses)
        won, lost = np.log(odds / (1 + odds) / share), np.log((1 + odds) * (1 - share))
        return np.asarray(wins * won - losses * lost)

    psi = np.geomspace(0.6, 90, 160)
    axes.plot(psi, fall(psi), color=BLUE)
    axes.plot(psi, 2 * fall(np.sqrt(psi)), color=ORANGE, ls="--")
    for estimate, name, colour in (
        (conditional, "conditional", BLUE),
        (unconditional, "profile", ORANGE),
    ):
        dot(axes, estimate.value, 0, colour)
        label(axes, estimate.value, 0.35, name, colour, ha="center")
    axes.set(xscale="log", xlabel="odds ratio", ylabel="relative log-likelihood", ylim=(-4, 0.7))
    axes.set_xticks([1, 3, 9, 27, 81], labels=["1", "3", "9", "27", "81"])
    axes.minorticks_off()
