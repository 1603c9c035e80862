"""The value of a tree in a setting: one rule for each kind of node."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial, wraps
from typing import Any, TypeAlias, TypeVar

from mpmath import mp

from ..limits import Refusal, Undefined
from ..read.tree import (
    Apply,
    Average,
    Binder,
    Call,
    Cases,
    Comparison,
    Constant,
    Index,
    Let,
    Listing,
    Moment,
    Node,
    Number,
    Symbol,
    difference,
)
from ..read.vocabulary import IDENTITY, ONES, SIGNS, ZEROS, Op
from .arithmetic import OPERATIONS, add, divide, order, polygamma
from .calculus import derivative
from .matrices import fitted, is_array, shape
from .points import Setting
from .slopes import slope
from .values import Family, Listed, Real, Unsized, Value, entries, real, refilled, show, whole

Kind = TypeVar("Kind", bound=Node)
Rule: TypeAlias = Callable[[Kind, Setting], Value]

_CONSTANTS = {"e": mp.e, "π": mp.pi, "∞": mp.inf}
_UNSIZED = {
    ZEROS: Unsized(mp.zero, mp.zero, "any"),
    ONES: Unsized(mp.zero, mp.one, "column"),
    IDENTITY: Unsized(mp.one, mp.zero, "square"),
}
_NODES_PER_STEP = 12
_SLOW_STEPS = {Op.NORMAL_QUANTILE: 30, Op.DIGAMMA_FUNCTION: 10}  # as slow as so many short terms

_RULES: dict[type[Node], Rule[Any]] = {}  # `singledispatch` would cost more than most rules do


def value(node: Node, at: Setting) -> Value:
    return _RULES[type(node)](node, at)


def evaluates(kind: type[Kind]) -> Callable[[Rule[Kind]], Rule[Kind]]:
    """Declare how the value of one kind of node is found."""
    return partial(_RULES.setdefault, kind)


def step(node: Node, at: Setting) -> Value:
    """The value as one term of many, charged to the formula's limit."""
    at.work.spend(_cost(node))
    return value(node, at)


@lru_cache(maxsize=1024)
def _cost(node: Node) -> int:
    slow = sum(_SLOW_STEPS.get(n.operation, 0) for n in node.nodes if isinstance(n, Apply))
    return 1 + len(node.nodes) // _NODES_PER_STEP + slow


def shared(compute: Rule[Kind]) -> Rule[Kind]:
    """For a dear rule, since a chain's middle is in two links, and a mean in many formulas."""

    @wraps(compute)
    def once(node: Kind, at: Setting) -> Value:
        if any(isinstance(part, Cases) for part in node.nodes):
            return compute(node, at)  # each formula must see for itself which cases are reached
        return at.shared(node.form, partial(compute, node))

    return once


def seams(node: Node) -> Iterator[Node]:
    """Expressions at whose change of sign this one may jump or bend, innermost first."""
    if isinstance(node, Average | Moment):
        return
    dummy = node.key if isinstance(node, Binder) else None
    for part in node.parts:
        yield from (seam for seam in seams(part) if dummy not in seam.keys)
    match node:
        case Comparison() | Apply(operation=Op.MAX | Op.MIN) if len(node.parts) == 2:
            yield difference(*node.parts)
        case Apply(operation=Op.ABSOLUTE_VALUE | Op.SIGN):
            yield node.parts[0]


@evaluates(Number)
def _number(node: Number, at: Setting) -> Value:
    return _numeral(node.unrounded if at.unrounded and node.unrounded else node.text, mp.prec)


@lru_cache(maxsize=1024)
def _numeral(text: str, precision: int) -> Real:
    if len(text) > 200:
        raise Refusal("a numeral is past the limit of 200 digits")
    return mp.mpf(text)


@evaluates(Constant)
def _constant(node: Constant, at: Setting) -> Value:
    return _UNSIZED.get(node.name) or +_CONSTANTS[node.name]


@evaluates(Symbol)
def _symbol(node: Symbol, at: Setting) -> Value:
    return at[node.key]


@evaluates(Let)
def _let(node: Let, at: Setting) -> Value:
    body, given = node.parts
    return value(body, at.bind(node.key, value(given, at)))


@evaluates(Listing)
def _listing(node: Listing, at: Setting) -> Value:
    return Listed(value(part, at) for part in node.parts)


@evaluates(Apply)
def _apply(node: Apply, at: Setting) -> Value:
    arguments = [value(part, at) for part in node.parts]
    operation = OPERATIONS[node.operation]
    try:
        if not node.primes:
            result = operation(*arguments)
        elif node.operation is Op.DIGAMMA_FUNCTION:
            result = polygamma(arguments[0], node.primes)
        else:
            result = derivative(operation, real(arguments[0]), node.primes)
    except (ArithmeticError, ValueError) as error:
        raise _undefined(node.operation, arguments) from error
    if isinstance(result, mp.mpc) or (isinstance(result, mp.mpf) and mp.isnan(result)):
        raise _undefined(node.operation, arguments)
    return result


def _undefined(operation: Op, arguments: Sequence[Value]) -> Undefined:
    name = operation.replace("_", " ")
    return Undefined(f"the {name} of {' and '.join(map(show, arguments))} is undefined")


@evaluates(Comparison)
def _comparison(node: Comparison, at: Setting) -> Value:
    left, right = node.parts
    holds = order(value(left, at), value(right, at)) in SIGNS[node.relation]
    return mp.one if holds else mp.zero


@evaluates(Cases)
def _cases(node: Cases, at: Setting) -> Value:
    branches, conditions = node.parts[::2], node.parts[1::2]
    chosen = [b for b, when in zip(branches, conditions, strict=False) if value(when, at)]
    if not chosen and len(branches) == len(conditions):
        raise Refusal('none of the cases applies: add one, or "otherwise"')
    chosen = chosen or [branches[-1]]
    at.work.exercised.update(chosen)
    first, *others = (value(branch, at) for branch in chosen)
    if any(any(map(order, entries(first), entries(other))) for other in others):
        raise Refusal("two cases apply at once and disagree")
    return first


@evaluates(Index)
def _index(node: Index, at: Setting) -> Value:
    base, *indices = (value(part, at) for part in node.parts)
    if isinstance(base, Family):
        return partial(base.member, *indices)
    return picked(base, indices, node.name)


def picked(base: Value, indices: Sequence[Value], name: str) -> Value:
    """The entry, or the row, at these subscripts."""
    if isinstance(base, mp.matrix) and len(indices) == 2:
        base = tuple(map(tuple, base.tolist()))  # even if it has one column
    for index in indices:
        base = _entry(base, index, name)
    return base


def index_range(node: Index, position: int, at: Setting) -> Sequence[int]:
    """The values that the subscript in the given position can take."""
    base = value(node.parts[0], at)
    if isinstance(base, mp.matrix) and position == 1:
        return range(1, base.cols + 1)
    for index in node.parts[1 : position + 1]:
        known = all(key in at.bound for key in index.keys)
        first = mp.mpf(next(iter(_entries(base, node.name)), 1))
        base = _entry(base, value(index, at) if known else first, node.name)
    return list(_entries(base, node.name))


def _entries(base: Value, name: str) -> Mapping[int, Value]:
    if isinstance(base, mp.matrix):
        base = tuple(base) if base.cols == 1 else tuple(map(tuple, base.tolist()))
    if not isinstance(base, tuple | dict):
        raise Refusal(f"{name} has too many subscripts, or is not a list")
    return base if isinstance(base, dict) else dict(enumerate(base, 1))


def _entry(base: Value, index: Value, name: str) -> Value:
    place = whole(index, f"a subscript of {name}")
    if isinstance(base, tuple) and 1 <= place <= len(base):
        return base[place - 1]
    if place not in (entries := _entries(base, name)):
        raise Refusal(f"{name} has no entry {place}")
    return entries[place]


@evaluates(Call)
def _call(node: Call, at: Setting) -> Value:
    function, *arguments = (value(part, at) for part in node.parts)
    for i, slot in enumerate(node.slots):
        if slot.model and not isinstance(node.parts[i + 1], Symbol):
            arguments[i] = _in_form_of(at[slot.model], arguments[i])
    call = partial(at.point.call, function, node.name)
    if not node.primes:
        return call(*arguments)
    leading, rest = tuple(arguments[: node.leading]), arguments[node.leading :]
    if node.leading == 1:
        return slope(lambda x: call(x, *rest), leading[0], node.primes)
    return slope(lambda x: call(*refilled(leading, x), *rest), tuple(entries(leading)), node.primes)


def _in_form_of(model: Value, argument: Value) -> Value:
    """A computed vector or matrix, as the lists or the `mp.matrix` that the function expects."""
    if isinstance(argument, Unsized):
        return fitted(argument, model)
    if is_array(argument) and type(argument) is not type(model) and shape(argument) == shape(model):
        return refilled(model, entries(argument))
    return argument


@evaluates(Average)
def _average(node: Average, at: Setting) -> Value:
    columns = [list(_entries(at[key], key).values()) for key in node.lists]
    if len({len(column) for column in columns}) != 1 or not columns[0]:
        raise Refusal("the lists under a bar must have the same length, and not be empty")
    terms = []
    for observation in zip(*columns, strict=True):
        here = at
        for key, entry in zip(node.lists, observation, strict=True):
            here = here.bind(key, entry)
        terms.append(value(node.parts[0], here))
    return divide(add(*terms), mp.mpf(len(terms)))
