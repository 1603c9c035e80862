"""The operations and functions that need no declaring, over real numbers and small matrices.

mpmath would answer with a complex number, a NaN or an hour's silence where these refuse.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from typing import TypeAlias

from mpmath import mp

from ..limits import MAX_EXPONENT_BITS, MAX_FACTORIAL, Refusal, Undefined
from ..read.vocabulary import Op
from . import matrices
from .precision import ROUNDING, plain_order, tiny
from .values import Listed, Real, Value, entries, real, show

Operation: TypeAlias = Callable[..., Value]

_EXPONENT_BITS = 32  # past this, mpmath's repeated squaring is too slow, and a logarithm is used
_QUANTILE_DIGITS = 30  # the smallest tail, and so the digits lost in forming 2p - 1
_FAR_TAIL = 1e9  # beyond it, the normal tail is past the limit on the size of a side


def _are_numbers(values: Iterable[Value]) -> bool:
    return all(isinstance(value, mp.mpf) for value in values)


def add(*terms: Value) -> Value:
    return reduce(operator.add if _are_numbers(terms) else matrices.add, terms)


def negate(value: Value) -> Value:
    if isinstance(value, mp.mpf):
        return mp.fneg(value, exact=True)  # so that 1 - x keeps its digits beside a pole at 1
    return matrices.scaled(value, -mp.one)


def multiply(*factors: Value) -> Value:
    return reduce(operator.mul if _are_numbers(factors) else matrices.multiply, factors)


def divide(top: Value, bottom: Value) -> Value:
    return top / real(bottom) if isinstance(top, mp.mpf) else matrices.scaled(top, 1 / real(bottom))


def _modest(x: Real) -> Real:
    if mp.isfinite(x) and mp.mag(x) > MAX_EXPONENT_BITS:
        raise Refusal("a tower of powers, or an argument this large, is past the limit")
    return x


def power(base: Value, exponent: Value) -> Value:
    if not isinstance(base, mp.mpf):
        return matrices.power(base, real(exponent))
    if not real(base) or mp.isinf(base) or mp.mag(real(exponent)) <= _EXPONENT_BITS:
        return base ** real(exponent)
    if base < 0:
        raise Undefined("a negative number's power is past the limit")
    return mp.exp(_modest(exponent * mp.log(base)))


def power_or_transpose(base: Value, exponent: Value) -> Value:
    if isinstance(base, mp.mpf):
        return power(base, exponent)
    height, width = matrices.shape(base)
    if height == width and isinstance(exponent, mp.mpf):
        raise Refusal("the scope declares T, so A^T is ambiguous: write A^\\top")
    return matrices.transpose(base)


def root(value: Value, degree: Value) -> Real:
    if real(value) < 0 and real(degree) % 2 == 1:
        return -power(-value, 1 / degree)
    return power(value, 1 / real(degree))


def _countable(x: Value) -> Real:
    if abs(real(x)) > MAX_FACTORIAL:
        raise Refusal(f"a factorial, binomial or Γ is past the limit of {MAX_FACTORIAL:,}")
    return x


def factorial(n: Value) -> Real:
    return mp.factorial(_countable(n))


def binomial(n: Value, *below: Value) -> Real:
    """With several counts below, the multinomial coefficient."""
    counts = [_countable(k) for k in entries(below)]
    if len(counts) == 1:
        return mp.binomial(_countable(n), counts[0])
    if order(n, mp.fsum(counts)):
        raise Undefined(f"the counts {show(tuple(counts))} do not add up to {show(n)}")
    return factorial(n) / mp.fprod(map(mp.factorial, counts))


def polygamma(x: Value, order: int = 0) -> Real:
    if real(x) <= 0:
        raise Undefined(f"ψ of {show(x)} is past the limit: its argument must be positive")
    return mp.psi(order, _modest(x))


def inverse_digamma(y: Value) -> Real:
    # ψ(x) lies between log(x - 1/2) and log x, and is close to -1/x when x is small.
    start = mp.exp(_modest(real(y))) + mp.one / 2 if y > -2 else -1 / (y + mp.euler)
    return mp.findroot(lambda x: mp.psi(0, x) - y, start, solver="newton", df=partial(mp.psi, 1))


def normal_quantile(p: Value) -> Real:
    if not 10.0**-_QUANTILE_DIGITS < real(p) < 1:
        raise Undefined(f"the normal quantile of {show(p)} is undefined or past the limit")
    with mp.extradps(_QUANTILE_DIGITS):
        return mp.sqrt(2) * mp.erfinv(2 * p - 1)


def order(a: Value, b: Value) -> int:
    """The sign of a - b, blind to rounding, so that the event K/10 ≤ 0.3 includes K = 3."""
    if (sign := plain_order(real(a), real(b))) or a == b:
        return sign
    gap = a - b
    scale = max(abs(a), abs(b)) if a and b else 1
    return 0 if mp.isfinite(gap) and abs(gap) <= tiny(ROUNDING) * scale else 1 if gap > 0 else -1


def _rounded(rounding: Operation) -> Operation:
    return lambda x: mp.nint(x) if order(x, mp.nint(_modest(real(x)))) == 0 else rounding(x)


def _of_real(function: Operation) -> Operation:
    return lambda x: function(_modest(real(x)))


def _of_many(choose: Operation) -> Operation:
    def extreme(*values: Value) -> Real:
        if len(values) == 1 and not matrices.is_array(values[0]):
            raise Refusal("max and min need a list, several arguments, or a subscript")
        return choose(map(real, entries(values[0]) if len(values) == 1 else values))

    return extreme


def absolute(value: Value) -> Real:
    """Bars round a matrix are its determinant."""
    return abs(value) if isinstance(value, mp.mpf) else matrices.determinant(value)


def log(value: Value, base: Value = None) -> Real:
    return mp.log(real(value)) if base is None else mp.log(real(value)) / mp.log(real(base))


def _listed(*items: Value) -> Value:
    return Listed(items)


def _itself(value: Value) -> Value:
    return value


def gamma(x: Value) -> Real:
    return mp.gamma(_countable(x))


def normal_probability(x: Value) -> Real:
    return mp.ncdf(x) if abs(real(x)) < _FAR_TAIL else mp.mpf(x > 0)


def sorted_list(values: Value) -> Value:
    if not matrices.is_array(values) or matrices.shape(values)[1] > 1:
        raise Refusal("only a list has order statistics")
    return tuple(sorted(entries(values)))


OPERATIONS: Mapping[Op, Operation] = {
    Op.BRACKETS: _itself,
    Op.SUM: add,
    Op.NEGATIVE: negate,
    Op.PRODUCT: multiply,
    Op.QUOTIENT: divide,
    Op.FRACTION: divide,
    Op.POWER: power,
    Op.ROOT: root,
    Op.FACTORIAL: factorial,
    Op.BINOMIAL: binomial,
    Op.ABSOLUTE_VALUE: absolute,
    Op.FLOOR: _rounded(mp.floor),
    Op.CEILING: _rounded(mp.ceil),
    Op.SIGN: _of_real(mp.sign),
    Op.MAX: _of_many(max),
    Op.MIN: _of_many(min),
    Op.LIST: _listed,
    Op.SORTED_LIST: sorted_list,
    Op.NEGATION: _of_real(lambda truth: 1 - truth),
    Op.EXP: _of_real(mp.exp),
    Op.LOG: log,
    Op.LOGIT: _of_real(lambda p: mp.log(p / (1 - p))),
    Op.SIN: _of_real(mp.sin),
    Op.COS: _of_real(mp.cos),
    Op.TAN: _of_real(mp.tan),
    Op.COT: _of_real(mp.cot),
    Op.SEC: _of_real(mp.sec),
    Op.CSC: _of_real(mp.csc),
    Op.SINH: _of_real(mp.sinh),
    Op.COSH: _of_real(mp.cosh),
    Op.TANH: _of_real(mp.tanh),
    Op.COTH: _of_real(mp.coth),
    Op.ARCSIN: _of_real(mp.asin),
    Op.ARCCOS: _of_real(mp.acos),
    Op.ARCTAN: _of_real(mp.atan),
    Op.ERF: _of_real(mp.erf),
    Op.GAMMA_FUNCTION: gamma,
    Op.DIGAMMA_FUNCTION: polygamma,
    Op.NORMAL_PROBABILITY: normal_probability,
    Op.NORMAL_QUANTILE: normal_quantile,
    Op.INVERSE_DIGAMMA: inverse_digamma,
    Op.MATRIX: matrices.blocks,
    Op.TRANSPOSE: matrices.transpose,
    Op.TRANSPOSE_BY_PRIME: matrices.transpose_by_prime,
    Op.POWER_OR_TRANSPOSE: power_or_transpose,
    Op.DETERMINANT: matrices.determinant,
    Op.TRACE: matrices.trace,
    Op.DIAGONAL: matrices.diagonal,
    Op.NORM: matrices.norm,
    Op.FROBENIUS_NORM: matrices.frobenius_norm,
    Op.LEAST_EIGENVALUE: matrices.least_eigenvalue,
    Op.ENTRYWISE_PRODUCT: matrices.entrywise_product,
    Op.KRONECKER_PRODUCT: matrices.kronecker,
    Op.DOTTED: matrices.dotted,
    Op.SIZING: matrices.sizing,
}
