"""Normal log-likelihoods, for second routes that search them."""

from collections.abc import Sequence

from mpmath import mp

from mle_article.examples._surface import Matrix, Surface
from mle_article.formulas import Real

Rows = Sequence[Sequence[Real]]


def normal_errors(errors: Sequence[Real], variance: Real) -> Real:
    """The log of the joint density of independent normal errors."""
    return -(len(errors) * mp.log(2 * mp.pi * variance) + mp.fdot(errors, errors) / variance) / 2


def bivariate(rows: Rows) -> Surface:
    """The log-likelihood, from the law of the first variable and of the second given the first."""

    def ell(m1: Real, m2: Real, v1: Real, c: Real, v2: Real) -> Real:
        slope = c / v1
        first = normal_errors([a - m1 for a, _ in rows], v1)
        return first + normal_errors([b - m2 - slope * (a - m1) for a, b in rows], v2 - slope * c)

    return ell


def log_density(rows: Rows, mu: Matrix, sigma: Matrix) -> Real:
    """Each row is the mean plus a triangular matrix times independent standard normals."""
    root = mp.cholesky(sigma)
    undo = root**-1
    return mp.fsum(
        mp.log(mp.npdf(z) / root[j, j])
        for row in rows
        for j, z in enumerate(undo * (mp.matrix(row) - mu))
    )
