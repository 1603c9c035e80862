"""A verified value, and how a failure to verify one is reported."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np
from mpmath import mp
from numpy.typing import NDArray

from mle_article.verify.rounding import Numeral

PRECISION = 50  # digits: a numerical second derivative keeps more than half of them

Floats = NDArray[np.float64]
T_co = TypeVar("T_co", covariant=True)
Arguments = ParamSpec("Arguments")


def use_full_precision() -> None:
    """Set mpmath, from now on, to the precision at which the build runs second routes."""
    mp.dps = PRECISION


def at_full_precision(function: Callable[Arguments, T_co]) -> Callable[Arguments, T_co]:
    @wraps(function)
    def precise(*arguments: Arguments.args, **options: Arguments.kwargs) -> T_co:
        with mp.workdps(PRECISION):
            return function(*arguments, **options)

    return precise


def calling_statement() -> tuple[str, int]:
    """The file and line of the top-level statement that is being run."""
    frame = inspect.currentframe()
    while frame and frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    assert frame is not None
    return frame.f_code.co_filename, frame.f_lineno


@dataclass(frozen=True, eq=False)
class Value(Generic[T_co]):
    """A number or data set fit to print.

    `value` feeds first routes and `exact` (mpmath) feeds second routes, so that the two stay
    apart when one value is worked out from another.
    """

    kind: str
    value: T_co
    exact: Any
    printed: Numeral
    about: str
    evidence: tuple[tuple[str, str], ...]
    parts: Mapping[str, Value[Any]] = field(default_factory=dict)
    inputs: tuple[Value[Any], ...] = ()  # of a derived value
    error: float = 0.0  # the standard error that it owes to simulation
    versions: tuple[Value[Any], ...] = ()  # in a drill, of which this is the first
    origin: tuple[str, int] = field(default_factory=calling_statement)

    @property
    def text(self) -> str:
        """The value as pages print it, for the labels of figures."""
        _texts_read.get(set()).add(self.printed.text)
        return self.printed.text


_texts_read: ContextVar[set[str]] = ContextVar("texts_read")


@contextmanager
def noting_texts(texts: set[str]) -> Iterator[None]:
    """Add to `texts` each `.text` that is read, since those are what a figure may print."""
    token = _texts_read.set(texts)
    try:
        yield
    finally:
        _texts_read.reset(token)


class Unverified(ValueError):
    """A value may not be printed."""


Disagreement = tuple[str, int, str]
_disagreements: ContextVar[list[Disagreement]] = ContextVar("disagreements")


@contextmanager
def gathering_disagreements() -> Iterator[list[Disagreement]]:
    """List routes that disagree instead of raising, so that one run can report them all."""
    found: list[Disagreement] = []
    token = _disagreements.set(found)
    try:
        yield found
    finally:
        _disagreements.reset(token)


def disagree(cause: str) -> None:
    found = _disagreements.get(None)
    if found is None:
        raise Unverified(cause)
    found.append((*calling_statement(), cause))
