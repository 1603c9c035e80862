"""Tolerances, each a share of the working digits, so that an error shrinks when those double.

`check` sets the working precision itself and restores it, whatever the caller's was. The shares
form a ladder: each routine is more accurate than whatever judges its result.
"""

from functools import lru_cache

from mpmath import mp

from .values import Real

AGREEMENT = 0.6  # the two sides of = agree on this share: 30 digits of 50
CANCELLED = 0.7  # heights or areas this close are level; finer than AGREEMENT, so = cannot tell
LOCATED = 0.75  # a peak's place or a series' limit is found this well, to leave CANCELLED room
NEGLIGIBLE = 0.85  # a term this far below the largest is dropped; thousands still sum to nothing
ROUNDING = 0.9  # what a few dozen operations can lose

_PLAIN_GAP = 1e-9  # far wider than any tolerance, and than the error of a float


def plain_order(a: Real, b: Real) -> int:
    """The sign of a - b if even floats, which are quick, leave no doubt of it; otherwise 0."""
    x, y = float(a), float(b)
    margin = _PLAIN_GAP * max(abs(x), abs(y), 1)
    return (x - y > margin) - (y - x > margin)


def tiny(share: float) -> Real:
    """A tolerance that uses the given share of the working digits."""
    return _tenth_power(int(share * mp.dps))


@lru_cache(maxsize=256)
def _tenth_power(digits: int) -> Real:
    return mp.mpf(10) ** -digits
