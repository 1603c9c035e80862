"""A coin's MLE beside its posterior mean and credible interval, as the tosses accumulate."""

import numpy as np
from mpmath import mp
from scipy import stats

from mle_article.figures import BLUE, GREY, ORANGE, Figure, figure, label
from mle_article.fitting import fit_binomial
from mle_article.formulas import Draw, Real, Symbols, continuous, scope
from mle_article.verify import computed, derived, given

level = given(0.95, source="constructed", percent=True, about="The level of both intervals.")
prior = given(5, source="constructed", about="Both parameters of the beta prior.")
heads = given([8, 80], source="constructed", about="Heads, in each of two experiments.")
tosses = given([10, 100], source="constructed", about="Tosses, in each of two experiments.")


def unscaled(p: Real, k: Real, n: Real, a: Real, b: Real) -> Real:
    """Likelihood times prior."""
    return p**k * (1 - p) ** (n - k) * p ** (a - 1) * (1 - p) ** (b - 1)


def area(top: Real, k: Real, n: Real, a: Real, b: Real, power: int = 0) -> Real:
    return mp.quad(lambda p: p**power * unscaled(p, k, n, a, b), [0, top], method="gauss-legendre")


# First routes use SciPy's beta distribution. Second routes integrate likelihood times prior.
estimate, mean, credible, interval = [], [], [], []
for i in range(2):
    k, n = heads.value[i], tosses.value[i]
    data = heads.exact[i], tosses.exact[i], prior.exact, prior.exact
    posterior = stats.beta(k + prior.value, n - k + prior.value)
    whole = area(1, *data)
    estimate.append(derived(lambda k, n, i=i: k[i] / n[i], heads, tosses, about="The MLE."))
    mean.append(
        computed(posterior.mean(), check=area(1, *data, 1) / whole, digits=3, about="The mean.")
    )

    def quantile(share: Real, start: float, data: tuple[Real, ...] = data) -> Real:
        total = area(1, *data)
        return mp.findroot(lambda p: area(p, *data) / total - share, start, tol=1e-40)

    def cut(start: float, k: Real = data[0], n: Real = data[1]) -> Real:
        """Where the log-likelihood has dropped by half the chi-squared critical value."""
        top = unscaled(k / n, k, n, 1, 1)
        drop = mp.erfinv(level.exact) ** 2
        return mp.findroot(
            lambda p: mp.log(top / unscaled(p, k, n, 1, 1)) - drop, (start, start + 1e-4)
        )

    tails = (1 - level.exact) / 2, (1 + level.exact) / 2
    credible.append(
        [
            computed(end, check=quantile(tail, end), places=2, about="An end of the interval.")
            for end, tail in zip(posterior.interval(level.value), tails, strict=True)
        ]
    )
    found = fit_binomial(int(k), int(n)).interval("p", level.value)
    interval.append(
        [
            computed(end, check=cut(end), places=2, about="An end of the likelihood interval.")
            for end in (found.low, found.high)
        ]
    )

# The exercise: three heads in three tosses, with a flat prior.
succession = computed(
    stats.beta(4, 1).mean(),
    check=area(1, 3, 3, 1, 1, 1) / area(1, 3, 3, 1, 1),
    about="The posterior mean after three heads.",
)
run = given([1, 1, 1], source="constructed", about="Three tosses, with 1 for heads.")
all_heads = derived(lambda x: mp.fsum(x) / len(x), run, about="The MLE after three heads.")
favours_heads = computed(
    stats.beta(4, 1).sf(0.5),
    check=1 - area(mp.mpf(1) / 2, 3, 3, 1, 1) / area(1, 3, 3, 1, 1),
    about="The posterior probability that the coin favours heads.",
)


@scope
def any_coin(draw: Draw) -> Symbols:
    """Any tosses and any beta prior; the posterior is scaled and averaged by integration."""
    n = draw.integer(2, 8)
    k, a, b = draw.integer(0, n), draw.integer(1, 5), draw.integer(1, 5)
    total = area(1, k, n, a, b)
    return {
        **{"n": n, "k": k, "a": a, "b": b, "p": draw.real(0.05, 0.95)},
        "x": 0,
        r"\pi": lambda p, x=None: unscaled(p, k, n, a, b) / total,
        r"\tilde p": area(1, k, n, a, b, 1) / total,
        "w": mp.mpf(n) / (n + a + b),
    }


@scope
def three_heads(draw: Draw) -> Symbols:
    """The posterior after three heads, with a flat prior."""
    total = area(1, 3, 3, 1, 1)
    return {"P": continuous(lambda p: unscaled(p, 3, 3, 1, 1) / total, 0, 1)}


@scope
def normal_mean(draw: Draw) -> Symbols:
    """Any normal sample with a known variance, and a normal prior for its mean, centred at zero."""
    x = draw.reals(draw.integer(2, 4), -2, 2)
    sigma, tau = draw.real(0.5, 2), draw.real(0.5, 2)

    def log_posterior(mu: Real) -> Real:
        return mp.log(mp.npdf(mu, 0, tau) * mp.fprod(mp.npdf(xi, mu, sigma) for xi in x))

    return {
        **{"n": len(x), "x": x, r"\sigma": sigma, r"\tau": tau, r"\mu": draw.real(-2, 2)},
        "g": log_posterior,
        r"\tilde\mu": mp.findroot(lambda mu: mp.diff(log_posterior, mu), 0),
    }


@figure("posterior-meets-likelihood", height=4.8)
def two_experiments(figure: Figure) -> None:
    """The prior, the likelihood and the posterior, after 10 tosses and after 100."""
    panels = figure.subplots(2, sharex=True)
    p = np.linspace(0, 1, 301)
    for axes, k, n in zip(panels, heads.value, tosses.value, strict=True):
        axes.plot(p, stats.beta.pdf(p, prior.value, prior.value), color=GREY, ls=":")
        axes.plot(p, stats.beta.pdf(p, k + 1, n - k + 1), color=ORANGE, ls="--")
        axes.plot(p, stats.beta.pdf(p, k + prior.value, n - k + prior.value), color=BLUE)
        axes.set(title=f"{k:.0f} heads in {n:.0f} tosses", yticks=[], xlim=(0, 1))
        axes.set_ylim(0, 1.15 * axes.get_ylim()[1])
    label(panels[0], 0.3, 1.9, "prior", GREY, ha="right")
    label(panels[0], 0.59, 3.6, "posterior", BLUE, ha="right")
    label(panels[0], 0.77, 3.85, "likelihood", ORANGE)
    label(panels[1], 0.72, 7.5, "posterior", BLUE, ha="right")
    label(panels[1], 0.79, 11.1, "likelihood", ORANGE)
    panels[1].set(xlabel="chance of heads p")
