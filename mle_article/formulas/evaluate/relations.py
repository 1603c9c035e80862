"""Tests one relation at one point.

Two numbers are equal when they agree to 30 digits, or to 240 if both are closed forms, so that
Φ(12) is not 1. A true identity can leave rounding noise where a side should be 0, so a small gap
gets a second hearing at twice the precision: noise shrinks, and a real gap such as e^-60 does not.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from mpmath import mp

from ..limits import CLOSED_FORM_DIGITS, MAX_MAGNITUDE, Refusal, Undefined
from ..read.events import condition
from ..read.links import Relation
from ..read.numerals import printed
from ..read.tree import Moment, Node, Number, Symbol
from ..read.vocabulary import SIGNS
from .expressions import value
from .matrices import fitted, is_array, shape_in_words
from .points import Seed, Setting, Work
from .precision import AGREEMENT, tiny
from .proportion import changes
from .values import Real, Value, entries, is_numeric, real, show

STRICT = ("<", ">", "≠")

_DOUBTFUL = 1e-18  # a smaller gap may be noise: a fourth derivative's is about 1e-40 of its size
_SHRUNK = 1e-15  # noise falls by far more than this when the precision doubles
_FLOAT_ERROR = 1e-12  # a gap that a few operations on floats would explain


class Untrue(Exception):
    """A relation was evaluated and does not hold."""


def unevaluable(error: Refusal, what: object) -> Refusal:
    refusal = error.within(f"cannot evaluate {what}")
    refusal.in_evaluation = True
    return refusal


@dataclass(frozen=True)
class _Finding:
    left: Value
    right: Value
    holds: bool
    hint: str = ""


@dataclass(frozen=True)
class Trial:
    """A relation at one point, with one value for each of its indices."""

    relation: Relation
    seed: Seed
    work: Work
    bound: Mapping[str, Value] = field(default_factory=dict)

    def run(self) -> str:
        """Say what the two sides came to, or raise."""
        found = self.confirm()
        return f"left {show(found.left)}, right {show(found.right)}"

    def confirm(self) -> _Finding:
        """Raise unless the relation holds."""
        link = self.relation.link
        try:
            found = self._find()
        except Refusal as error:
            raise unevaluable(error, f"{link}{self.place()}") from error
        if found.holds:
            return found
        left, right = found.left, found.right
        digits = next((d for d in (10, 20, 35, 70) if show(left, d) != show(right, d)), 10)
        sides = f"left {show(left, digits)}, right {show(right, digits)}"
        raise Untrue(f"{link} is false{self.place()}: {sides}{found.hint}")

    def holds(self) -> bool:
        return self._find().holds

    def pairs(self) -> list[tuple[Real, Real]]:
        """The matching entries of the two sides."""
        return _pairs(*self._sides(unrounded=False))

    def place(self) -> str:
        point = self.seed.point()
        keys = self.relation.keys
        shown = [f"{key} = {show(x)}" for key, x in self.bound.items() if key in keys]
        if any(key in point.symbols for key in keys):
            shown.append(point.describe(self.outcomes()))
        return f" at {text}" if (text := ", ".join(filter(None, shown))) else ""

    def outcomes(self) -> dict[str, Value]:
        """How the random variables came out that stand outside E, Var and Pr."""
        point = self.seed.point()
        free = [key for side in self.relation.sides for key in _outside_moments(side)]
        experiments = {point.experiments[key] for key in free if key in point.experiments}
        at = Setting(point, self.work)
        outcomes = {}
        # An experiment's first variable is named too: it is what the others are statistics of.
        for experiment in sorted(experiments):
            family = [key for key, number in point.experiments.items() if number == experiment]
            for key in family:
                if (key in free or key == family[0]) and key not in self.bound:
                    with suppress(Refusal):  # the formula may never have needed it at this outcome
                        outcomes[key] = at[key]
        return {key: value for key, value in outcomes.items() if is_numeric(value)}

    def _find(self) -> _Finding:
        with mp.workdps(CLOSED_FORM_DIGITS if self.relation.closed_form else mp.dps):
            if self.relation.varying:
                return self._up_to_a_constant()
            return self._approximate() if self.relation.sign == "≈" else self._exact()

    def _up_to_a_constant(self) -> _Finding:
        left, right = self._sides(unrounded=False)
        for a, b, hint in changes(self.relation, self._setting(unrounded=False)):
            if order_of(a, b):
                return _Finding(left, right, False, hint)
        return _Finding(left, right, True)

    def _has_values(self) -> bool:
        return any(isinstance(node, Number) and node.unrounded for node in self.relation.nodes)

    def _setting(self, unrounded: bool) -> Setting:
        # No scope is run at as many digits as a closed form is.
        seed = Seed() if self.relation.closed_form else self.seed
        return Setting(seed.point(), self.work, unrounded, self.bound)

    def _sides(self, unrounded: bool) -> list[Value]:
        at = self._setting(unrounded)
        left, right = (value(side, at) for side in self.relation.sides)
        if self.relation.sign in "∈∉":
            return [left, right]
        return [fitted(left, right), fitted(right, left)]

    def _exact(self) -> _Finding:
        left, right = self._sides(unrounded=False)
        if not self._holds(left, right, unrounded=False):
            return _Finding(left, right, False, self._hint(left, right))
        if self.relation.inequality and self._has_values():
            # An inequality must be true of the values as printed and as computed.
            left, right = self._sides(unrounded=True)
            if not self._holds(left, right, unrounded=True):
                return _Finding(left, right, False, " before rounding")
        return _Finding(left, right, True)

    def _holds(self, left: Value, right: Value, unrounded: bool) -> bool:
        relation = self.relation
        if relation.sign in "∈∉":
            event = condition(relation.sides[0], relation.link.sign, relation.sides[1])
            return bool(value(event, self._setting(unrounded)))
        orders = self._orders(left, right, unrounded)
        if relation.sign == "≠":
            return any(orders)
        return all(order in SIGNS[relation.sign] for order in orders)

    def _orders(self, left: Value, right: Value, unrounded: bool) -> list[int]:
        pairs = _pairs(left, right)
        if len(pairs) > 1 and self.relation.sign not in "=≠":
            raise Refusal("lists and matrices can only be equal or unequal")
        orders = [order_of(a, b) for a, b in pairs]
        doubtful = [i for i, (a, b) in enumerate(pairs) if orders[i] and abs(a - b) < _DOUBTFUL]
        if doubtful:
            with mp.workdps(2 * mp.dps):
                finer = _pairs(*self._sides(unrounded))
                for i in doubtful:
                    (a, b), (c, d) = pairs[i], finer[i]
                    orders[i] = 0 if abs(c - d) <= _SHRUNK * abs(a - b) else order_of(c, d)
        if orders == [0] and self.relation.sign in STRICT and all(pairs[0]):
            return [self._tie_looked_into(unrounded)]
        return orders

    def _tie_looked_into(self, unrounded: bool) -> int:
        """Φ(z) < 1 is true even where the two sides agree to 30 digits."""
        digits = 2 * mp.dps if self.relation.slow else max(CLOSED_FORM_DIGITS, mp.dps)
        with mp.workdps(digits), suppress(Refusal):
            return order_of(*_pairs(*self._sides(unrounded))[0])
        return 0

    def _hint(self, left: Value, right: Value) -> str:
        if self.relation.sign != "=":
            return ""
        link, pairs = self.relation.link, _pairs(left, right)
        slight = all(abs(a - b) < _FLOAT_ERROR * max(abs(a), 1) for a, b in pairs)
        if slight and self.seed.scope and not self.relation.closed_form:
            return (
                "; if that is rounding, look in the scope for a float or a number made outside it"
            )
        numerals = (printed(link.right) or []) + (printed(link.left) or [])
        near = all(abs(a - b) <= abs(a) / 10 for a, b in pairs)
        if self._has_values() or (near and any(numeral.place < 0 for numeral in numerals)):
            return "; = is exact, so write ≈ (\\approx) for a rounded number"
        return ""

    def _approximate(self) -> _Finding:
        left, right = (
            value(side, self._setting(unrounded=i != self.relation.rounded))
            for i, side in enumerate(self.relation.sides)
        )
        left, right = fitted(left, right), fitted(right, left)
        for (a, b), numeral in zip(_pairs(left, right), self.relation.numerals, strict=True):
            if numeral.digits.text == "0" and abs(a - b) > tiny(AGREEMENT):
                hint = "; 0 has no digits to be right to, so print some or use <"
                return _Finding(left, right, False, hint)
            half = mp.mpf(10) ** numeral.place / 2
            if not abs(a - b) <= half * (1 + tiny(AGREEMENT)):
                return _Finding(left, right, False, f"; ≈ allows a gap of {show(half)} here")
        return _Finding(left, right, True)


def _outside_moments(node: Node) -> Iterator[str]:
    if isinstance(node, Symbol):
        yield node.key
    elif not isinstance(node, Moment):
        for child in node.children():
            yield from _outside_moments(child)


def _entries(side: Value) -> Value:
    if isinstance(side, mp.matrix):
        side = tuple(side) if side.cols == 1 else tuple(map(tuple, side.tolist()))
    if isinstance(side, dict):
        side = tuple(side.values())
    return entries(side)[0] if is_array(side) and len(entries(side)) == 1 else side


def _pairs(left: Value, right: Value) -> list[tuple[Real, Real]]:
    """The matching entries of two numbers, lists or matrices."""
    left, right = _entries(left), _entries(right)
    if is_array(left) or is_array(right):
        if not (is_array(left) and is_array(right) and len(left) == len(right) > 0):
            shapes = f"{shape_in_words(left)} and {shape_in_words(right)}"
            raise Refusal(f"the entries do not match, as the sides are {shapes}")
        return [pair for a, b in zip(left, right, strict=True) for pair in _pairs(a, b)]
    for side in (left, right):
        if mp.isnan(real(side)):
            raise Undefined("a side is undefined")
        if side and mp.isfinite(side) and abs(mp.mag(side)) > MAX_MAGNITUDE:
            raise Refusal("a side is past the limit of 10 to the power of plus or minus a billion")
    return [(left, right)]


def order_of(a: Real, b: Real) -> int:
    if a == b or abs(a - b) <= tiny(AGREEMENT) * min(abs(a), abs(b)) < mp.inf:
        return 0
    return 1 if a > b else -1
