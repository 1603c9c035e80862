"""The searches and tails on which the examples' second routes rest, against closed forms."""

import random

import pytest
from mpmath import mp

from mle_article.examples._drills import CHANCES, SIZES, peak
from mle_article.examples._level_point import level_point
from mle_article.examples._surface import curvature, summit
from mle_article.examples._testing import chi_squared_tail


@pytest.fixture(autouse=True)
def full_precision():
    with mp.workdps(50):
        yield


def close(found, expected):
    return abs(found - expected) < 1e-45 * abs(expected)


@pytest.mark.parametrize("df", [1, 2, 3, 4, 13, 40])
@pytest.mark.parametrize("statistic", ["0.001", "3.84", "150"])
def test_the_chi_squared_tail_is_the_incomplete_gamma_function(df, statistic):
    w = mp.mpf(statistic)
    assert close(chi_squared_tail(w, df), mp.gammainc(mp.mpf(df) / 2, w / 2, regularized=True))


@pytest.mark.parametrize("seed", range(10))
def test_searches_reach_the_closed_forms(seed):
    rng = random.Random(seed)
    a, b, c = (rng.randint(1, 30) for _ in range(3))
    n = mp.mpf(a + b + c)

    def ell(p, q):
        return a * mp.log(p) + b * mp.log(q) + c * mp.log(1 - p - q)

    assert close(level_point(lambda p: p**a * (1 - p) ** (b + c)), a / n)
    p, q = summit(ell, [0.05, 0.9])
    assert close(p, a / n)
    assert close(q, b / n)
    information = curvature(ell, [p, q])
    assert close(information[0, 0], n**2 / a + n**2 / c)
    assert close(information[0, 1], n**2 / c)


def test_a_peak_outside_the_range_is_an_error():
    with pytest.raises(ArithmeticError):
        level_point(lambda x: mp.exp(-((x - 3) ** 2)), 0, 1)


@pytest.mark.parametrize("seed", range(10))
def test_the_search_of_the_drills_reaches_the_closed_forms_from_its_grid(seed):
    rng = random.Random(seed)
    a, b = mp.mpf(rng.randint(1, 200)), mp.mpf(rng.randint(4, 200))
    chance = peak(lambda p: a * mp.log(p) + b * mp.log(1 - p), CHANCES)
    assert abs(chance - a / (a + b)) < 1e-26
    assert abs(peak(lambda v: -mp.log(v) - a / v, SIZES) / a - 1) < 1e-26


def test_the_search_of_the_drills_passes_over_a_lesser_peak_and_a_dip():
    def curve(p):
        """Its slope is zero at 1/5, at 1/3 and at 3/4, where it is highest."""
        return -(15 * p**4 - mp.mpf(77) / 3 * p**3 + 14 * p**2 - 3 * p)

    assert abs(peak(curve, CHANCES) - mp.mpf(3) / 4) < 1e-26
    for no_peak in (lambda p: p, lambda p: (p - mp.mpf(1) / 2) ** 2, lambda p: -((p - 2) ** 2)):
        with pytest.raises(ArithmeticError):
            peak(no_peak, CHANCES)
