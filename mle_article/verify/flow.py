"""Records what passes between double precision and exact arithmetic while an example runs.

A float can join a second route only by being converted, so mpmath's and `Fraction`'s conversions
are watched. A `Flow` merely listens. Its subclasses in `leaks.py` also change what passes.
"""

from __future__ import annotations

import inspect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from types import FrameType
from typing import Any
from unittest.mock import patch

from mpmath import ctx_mp_python, mp

Line = tuple[str, int]
Crossing = tuple[Line, float]

_PLUMBING = ("mpmath", "fractions", "numbers", "contextlib", __name__)
_OURS = "mle_article.verify."


@dataclass(frozen=True)
class Routes:
    first: float
    second: Any
    size: Any  # against which a movement is judged: a result of zero is as large as its last place


class Flow:
    def __init__(self) -> None:
        # Keyed by the line that made a value, and by how many that line had made before.
        self.routes: dict[tuple[Line, int], Routes] = {}
        # The floats that each line converted on the way to one value.
        self.batches: dict[tuple[Line, int], set[float]] = defaultdict(set)
        self.copied_firsts: set[Crossing] = set()
        self.spelt_firsts: set[Crossing] = set()
        self.made_floats: set[Crossing] = set()
        self._made: Counter[Line] = Counter()
        # By identity, which tells a result of 2.0 from any other 2.0. Each is kept, so that its
        # id is not used again.
        self._converted: dict[int, tuple[Line, Any]] = {}
        self._latest: tuple[Line, Any] | None = None

    def datum(self, number: float) -> float:
        """The `.value` of a given number."""
        return number

    def result(self, number: float) -> float:
        """The `.value` of any other number."""
        return number

    def as_typed(self, number: float) -> float:
        """What `given` takes a float to mean."""
        return number

    def made_exact(self, line: Line, number: Any) -> Any:
        """What mpmath or `Fraction` receives for a float, or for a float's digits."""
        self.batches[line, len(self.routes)].add(float(number))
        self._converted[id(number)] = line, number
        self._latest = line, number
        return number

    def made_float(self, line: Line, number: float) -> float:
        """What `float` returns for an exact number."""
        self.made_floats.add((line, number))
        return number

    def settled(self, first: Any, second: Any, size: Any) -> Any:
        """Note a value's routes, and return its `.exact`."""
        if id(first) in self._converted:
            self.copied_firsts.add((self._converted[id(first)][0], float(first)))
        match self._latest:  # a string has an identity of its own, so go by its being alone
            case at, str(digits) if self.batches.get((at, len(self.routes))) == {float(first)}:
                self.spelt_firsts.add((at, float(digits)))
        line = _line(_caller(*_PLUMBING, _OURS))
        self.routes[line, self._made[line]] = Routes(float(first), second, size)
        self._made[line] += 1
        return second


_flow: ContextVar[Flow] = ContextVar("flow")


def current_flow() -> Flow:
    return _flow.get(None) or Flow()


def is_watched() -> bool:
    return _flow.get(None) is not None


@contextmanager
def watched(flow: Flow) -> Iterator[None]:
    def inward(number: Any) -> Any:
        caller = _caller(*_PLUMBING)
        if not _holds_a_float(number) or _is_ours(caller) or _is_literal(number, caller):
            return number
        return flow.made_exact(_line(caller), number)

    def into_exact(convert: Callable[..., Any]) -> Callable[..., Any]:
        return lambda number, *rest, **options: convert(inward(number), *rest, **options)

    def into_fraction(convert: Callable[..., Any]) -> Callable[..., Any]:
        return lambda kind, numerator=0, *rest, **options: convert(
            kind, inward(numerator), *rest, **options
        )

    def into_float(convert: Callable[[Any], float]) -> Callable[[Any], float]:
        def outward(exact: Any) -> float:
            caller = _caller(__name__)
            if _is_ours(caller) or _module(caller).startswith(_PLUMBING):
                return convert(exact)
            return flow.made_float(_line(caller), convert(exact))

        return outward

    gates: list[tuple[object, str, Callable[[Any], object]]] = [
        (ctx_mp_python, "from_float", into_exact),
        (ctx_mp_python, "from_npfloat", into_exact),
        (ctx_mp_python, "from_str", into_exact),
        (ctx_mp_python, "from_Decimal", into_exact),
        (Fraction, "from_float", into_exact),
        (Fraction, "__new__", into_fraction),
        (Fraction, "__float__", into_float),
        (mp.mpf, "__float__", into_float),
    ]
    with ExitStack() as undo:
        undo.callback(_flow.reset, _flow.set(flow))
        for owner, name, gate in gates:
            undo.enter_context(patch.object(owner, name, gate(getattr(owner, name))))
        yield


def _holds_a_float(number: Any) -> bool:
    """Whether this is a float, or a string or a `Decimal` made from one."""
    if isinstance(number, Rational):
        return False
    try:
        double = float(number)
        return not isinstance(number, str) or Decimal(number) == Decimal(repr(double))
    except (TypeError, ValueError):  # such as "1/3"
        return False


def _is_literal(number: Any, frame: FrameType) -> bool:
    return any(number is constant for constant in frame.f_code.co_consts)


def _caller(*skipped: str) -> FrameType:
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back and _module(frame).startswith(skipped):
        frame = frame.f_back
    return frame


def _is_ours(frame: FrameType) -> bool:
    return _module(frame).startswith(_OURS)


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _line(frame: FrameType) -> Line:
    return frame.f_code.co_filename, frame.f_lineno
