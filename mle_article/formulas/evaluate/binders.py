"""The value of a node that varies a variable: a sum, an integral or a maximum."""

from collections.abc import Sequence
from itertools import islice

from mpmath import mp

from ..limits import MAX_TERMS, Refusal, Undefined
from ..read.tree import (
    Extremum,
    Fold,
    Integral,
    JointExtremum,
    Node,
    Number,
    Progression,
    subscripts,
)
from ..read.vocabulary import Op
from .arithmetic import OPERATIONS
from .calculus import Curve, integral, series
from .expressions import evaluates, index_range, seams, shared, step, value
from .points import Setting
from .progressions import first_members
from .search import Interval, pieces, supremum
from .summit import summit
from .values import Listed, Real, Value, entries, real, refilled, whole

_MOST_LANDMARKS = 100


def _curve(node: Node, key: str, at: Setting) -> Curve:
    return lambda x: real(step(node, at.bind(key, x)))


def _landmarks(body: Node, at: Setting) -> list[Real]:
    """Where a narrow peak is likely: at a numeral of the body, a parameter or a datum."""
    numerals = [value(node, at) for node in body.nodes if isinstance(node, Number)]
    declared = entries((*at.point.symbols.values(), *at.bound.values()))
    known = (x for x in declared if isinstance(x, mp.mpf))
    return sorted({*numerals, *(-x for x in numerals), *islice(known, _MOST_LANDMARKS)})


@evaluates(Fold)
def _fold(node: Fold, at: Setting) -> Value:
    body, *limits = node.parts
    ends = [value(limit, at) for limit in limits]
    if len(ends) == 2 and real(ends[1]) == mp.inf and node.operation is Op.SUM:
        curve = _curve(body, node.key, at)
        return series(lambda k: curve(mp.mpf(k)), whole(ends[0], "a lower limit"))
    settings = [at.bind(node.key, member) for member in members(node, at)]
    terms = [step(body, s) for s in settings if not node.condition or step(node.condition, s)]
    at.work.spend(1)
    if len(terms) == 1:
        return terms[0]
    if terms:
        return OPERATIONS[node.operation](*terms)
    if node.operation in (Op.MAX, Op.MIN):
        raise Undefined(f"the {node.operation} of no terms is undefined")
    return mp.zero if node.operation is Op.SUM else mp.one


def members(node: Fold, at: Setting) -> Sequence[Value]:
    """The values that a fold's variable takes."""
    body, *limits = node.parts
    if (
        node.operation is Op.LIST
        and limits
        and isinstance(limits[0], Progression)
        and limits[0].endless
    ):
        return list(first_members(limits[0], at))
    ends = [value(limit, at) for limit in limits]
    if len(ends) == 1:
        if not isinstance(ends[0], tuple | mp.matrix):
            raise Refusal(f"{node.key} must range over a list or a set")
        return list(ends[0])
    if ends:
        if real(ends[1]) - real(ends[0]) >= MAX_TERMS:
            raise Refusal(f"a sum or product is past the limit of {MAX_TERMS:,} terms")
        low, high = (whole(end, "a limit") for end in ends)
        if high < low - 1:
            raise Refusal(f"{node.key} runs backwards, from {low} to {high}")
        return [mp.mpf(k) for k in range(low, high + 1)]
    uses = subscripts(body, node.key)
    if node.condition:
        uses += subscripts(node.condition, node.key)
    ranges = {tuple(index_range(index, position, at)) for index, position in uses}
    if len(ranges) != 1:
        raise Refusal(f"the range of {node.key} is not that of one list: write its limits")
    return [mp.mpf(k) for k in ranges.pop()]


@evaluates(Integral)
@shared
def _integral(node: Integral, at: Setting) -> Value:
    body, *limits = node.parts
    start, end = (real(value(limit, at)) for limit in limits)
    if start == end:
        return mp.zero
    low, high = sorted((start, end))
    bends = [_curve(seam, node.key, at) for seam in seams(body) if node.key in seam.keys]
    ends = pieces(bends, low, high)
    total, size = integral(_curve(body, node.key, at), ends, _landmarks(body, at))
    if not size:
        raise Refusal("the integrand is 0 wherever it was tried: integrate over its support")
    return total if start < end else -total


@evaluates(Extremum)
@shared
def _extremum(node: Extremum, at: Setting) -> Value:
    body, *limits = node.parts
    low, high = (real(value(limit, at)) for limit in limits)
    if not low < high:
        raise Refusal(f"the range of {node.key} is empty")
    sign = 1 if node.operator.endswith(("max", "sup")) else -1
    curve = _curve(body, node.key, at)
    try:
        domain = Interval(low, high, *node.closed)
        peak = supremum(lambda x: sign * curve(x), domain, _landmarks(body, at))
    except Undefined as error:
        raise Refusal(f"{error}: give the range of {node.key}, as in p\\in(0,1)") from error
    if peak.place is None and node.operator not in ("sup", "inf"):
        raise Refusal(f"the {node.operator} over {node.key} is not attained: write sup or inf")
    if not node.operator.startswith("arg"):
        return sign * peak.height
    if not peak.unique:
        raise Refusal(f"the {node.operator} over {node.key} is not a single point")
    return peak.place


@evaluates(JointExtremum)
@shared
def _joint_extremum(node: JointExtremum, at: Setting) -> Value:
    given = [value(part, at) for part in node.parts[1:]]
    starts, lows, highs = tuple(given[::3]), given[1::3], given[2::3]
    sign = 1 if node.operator.endswith(("max", "sup")) else -1

    def surface(numbers: Sequence[Real]) -> Real:
        here = at
        for key, x, low, high in zip(
            node.variables, refilled(starts, numbers), lows, highs, strict=True
        ):
            if not all(real(low) < entry < real(high) for entry in entries(x)):
                raise Undefined(f"{key} is out of its range")
            here = here.bind(key, x)
        return sign * real(step(node.parts[0], here))

    peak, unique = summit(surface, [real(x) for x in entries(starts)])
    if not node.operator.startswith("arg"):
        return sign * peak.height
    if not unique:
        raise Refusal(f"the {node.operator} over {', '.join(node.variables)} is not a single point")
    place = refilled(starts, peak.place)
    return place[0] if len(place) == 1 else Listed(place)
