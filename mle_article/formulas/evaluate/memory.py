"""Ways not to work the same number out twice, or at all.

A result is kept only beside the precision at which it was found, and steps are charged as if
nothing were kept. So a verdict never depends on which formulas were tested before it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from mpmath import mp

Result = TypeVar("Result")

_MOST_KEPT = 4_096  # for one function: room for every node of an integral


def fingerprint(value: object) -> Hashable:
    """A key for a value. mpmath's numbers are slow to hash, and its matrices have no hash."""
    if isinstance(value, mp.mpf):
        return cast(Hashable, value._mpf_)
    if isinstance(value, tuple):
        return tuple, *map(fingerprint, value)
    if isinstance(value, mp.matrix):
        return mp.matrix, value.cols, *map(fingerprint, value)
    if isinstance(value, dict):
        return dict, *map(fingerprint, value.items())
    return type(value), value


def remembered(function: Callable[..., Result]) -> Callable[..., Result]:
    """Keep a function's results, at each precision. It may take numbers, tuples and matrices."""
    kept: dict[Hashable, Result] = {}

    @wraps(function)
    def recall(*arguments: Any) -> Result:
        key = mp.prec, *map(fingerprint, arguments)
        if key not in kept:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            kept[key] = function(*arguments)
        return kept[key]

    return recall


@dataclass(frozen=True)
class Lazy:
    compute: Callable[[], object]


def lazy(compute: Callable[[], object]) -> Lazy:
    """Declare a number, list or matrix that is worked out only at the points where it is needed."""
    return Lazy(compute)
