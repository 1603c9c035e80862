"""A link is two sides and the sign between them. Reading it gives a relation between two trees."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..limits import Refusal, Untestable
from .layout import Chain, cut, unspaced
from .names import row_of
from .numerals import Printed, printed
from .parser import parse
from .tokens import Row, Token, spell, walk
from .tree import (
    Apply,
    Constant,
    Extremum,
    Index,
    Integral,
    JointExtremum,
    Listing,
    Moment,
    Node,
    Number,
    Symbol,
    apply,
    difference,
)
from .vocabulary import ONES, SIGNS, ZEROS, Declared, Op

_MATRIX_ORDERS = "⪰≽≻⪯≼≺"  # A ⪰ B says that A - B has no negative eigenvalue
TESTABLE = frozenset({*SIGNS, *_MATRIX_ORDERS, "≈", "∈", "∉", "∝"})
_NO_TOLERANCE = "≈ needs a numeral alone on one side, whose last digit sets the tolerance"
_CONSTANT = ("const", "const.", "constant")

# What a run of signs, less any =, says of its two ends.
_JOINT_SIGNS = {"": "=", "≈": "≈", "<": "<", "≤": "≤", "<≤": "<", ">": ">", "≥": "≥", ">≥": ">"}


@dataclass(frozen=True)
class Link:
    """Two sides and the relation between them, as tokens."""

    left: Row
    sign: Token
    right: Row

    def __str__(self) -> str:
        text = f"{spell(self.left)} {spell([self.sign])} {spell(self.right)}".strip()
        return text if len(text) <= 120 else f"{text[:58]} … {text[-58:]}"


@dataclass(frozen=True)
class Relation:
    """A link that has been read. Under ≈, `numerals` are those of side number `rounded`.

    Under ∝, or with "+ const", the sides may differ by whatever is free of those `varying`.
    """

    link: Link
    sign: str
    sides: tuple[Node, Node]
    numerals: Sequence[Printed] = ()
    rounded: int = 1
    varying: Sequence[Symbol | Index] = ()

    @property
    def nodes(self) -> list[Node]:
        return [*self.sides[0].nodes, *self.sides[1].nodes]

    @property
    def keys(self) -> list[str]:
        return [*self.sides[0].keys, *self.sides[1].keys]

    @cached_property
    def closed_form(self) -> bool:
        return all(isinstance(n, Number | Constant | Apply | Listing) for n in self.nodes)

    @property
    def slow(self) -> bool:
        return any(isinstance(n, Integral | Moment | Extremum | JointExtremum) for n in self.nodes)

    @property
    def inequality(self) -> bool:
        return self.sign not in "=≈∝"


def links(chain: Chain) -> list[Link]:
    return list(map(Link, chain.sides, chain.relations, chain.sides[1:]))


def implied_links(chain: Chain, plain: Sequence[bool]) -> Iterator[Link]:
    """What a chain claims of numbers that are not neighbours. `plain` says which sides they are."""
    signs = [spell([sign]) for sign in chain.relations]
    numbers = [i for i, is_number in enumerate(plain) if is_number]
    for a, b in pairwise(numbers):
        # In 0.7 = p = 0.8 or 3 < p < 2 the ends contradict each other, whatever p is.
        between = "".join(signs[a:b]).replace("=", "")
        sign = _JOINT_SIGNS.get("".join(sorted(set(between))))
        if b > a + 1 and sign and between.count("≈") <= 1:
            yield Link(chain.sides[a], Token("relation", sign), chain.sides[b])
    for a in numbers:
        # Rounding twice can drift, as in 0.1449 ≈ 0.145 ≈ 0.15.
        if signs[a : a + 2] == ["≈", "≈"] and printed(chain.sides[a + 1]) and plain[a + 2]:
            yield Link(chain.sides[a], chain.relations[a], chain.sides[a + 2])


def never_tested(link: Link) -> str | None:
    """Why a link is of a kind that no scope would let us test, if it is."""
    if link.sign.text not in TESTABLE or not link.sign.bare:
        return f"{spell([link.sign])} cannot be tested: use =, ≈, <, ≤, or a stated tag"
    if link.sign.text == "≈" and not (_is_rounded(link.left) or _is_rounded(link.right)):
        return _NO_TOLERANCE
    if any(t.kind == "name" and t.text.startswith("lim") for t in walk([*link.left, *link.right])):
        return "limits are not tested: state the limit, and test a finite case beside it"
    return None


def _is_rounded(side: Row) -> bool:
    """Whether a side is a numeral, even with a unit, which must not get it out of its test."""
    has_unit = bool(side) and side[-1].kind == "name" and len(side[-1].text) > 1
    return bool(printed(side[:-1] if has_unit else side))


def read(
    link: Link,
    declared: Mapping[str, Declared],
    varying: str | None = None,
    bound: Collection[str] = (),
) -> Relation:
    """Parse both sides, or refuse. `varying` is the TeX of the symbols in an {in=...} tag."""
    try:
        if reason := never_tested(link):
            raise Untestable(reason)
        sign = link.sign.text
        rows = _less_constant(link.left), _less_constant(link.right)
        left, right = (parse(row, declared, bound) for row in rows)
        if sign == "∝" or sum(map(len, rows)) < len(link.left) + len(link.right):
            return Relation(link, sign, (left, right), varying=_variables(link, declared, varying))
        brackets = {side.brackets for side in (left, right) if isinstance(side, Listing)}
        if sign not in "∈∉" and (len(brackets) > 1 or "{}" in brackets):
            raise Refusal("only lists in the same round or square brackets can be compared")
        if sign == "≈":
            return Relation(link, sign, (left, right), *_rounded_side(link))
        if sign in "=≠" or sign in _MATRIX_ORDERS:
            left, right = _any_size(left), _any_size(right)
        if sign in _MATRIX_ORDERS:
            excess = difference(left, right) if sign in "⪰≽≻" else difference(right, left)
            least = apply(Op.LEAST_EIGENVALUE, excess)
            return Relation(link, ">" if sign in "≻≺" else "≥", (least, Number((), "0")))
        return Relation(link, sign, (left, right))
    except Refusal as error:
        raise error.within(f"cannot test {link}") from error


def _any_size(side: Node) -> Node:
    """A 0, or a bold 1, alone on its side stands for as many as the other side has."""
    if isinstance(side, Number) and side.token and side.token.typed:
        if side.text == "0":
            return Constant((), ZEROS)
        if side.token.bold:
            return Constant((), ONES)
    return side


def _less_constant(side: Row) -> Row:
    """A side without its closing "+ const"."""
    if len(side) > 2 and side[-2].is_sign("+") and side[-1].text.strip() in _CONSTANT:
        return side[:-2]
    return side


def _variables(
    link: Link, declared: Mapping[str, Declared], varying: str | None
) -> list[Symbol | Index]:
    if link.sign.text not in "=∝":
        raise Untestable("an unnamed constant can be tested only beside =")
    if not varying:
        raise Refusal("add {in=...} after the formula to say which symbol varies, as in {in=p}")
    variables: list[Symbol | Index] = []
    for name in cut(row_of(varying), ","):
        if len(unspaced(name)) != 1 or not (node := parse(unspaced(name), declared)).keys:
            raise Refusal(f"{{in={varying}}} must name symbols, with commas between them")
        # σ² varies just when σ does.
        variables.append(node if isinstance(node, Index) else Symbol((), node.keys[0]))
    return variables


def _rounded_side(link: Link) -> tuple[Sequence[Printed], int]:
    left, right = printed(link.left), printed(link.right)
    if left and right:
        # The coarser numeral is the rounding, but a typed one must answer to a computed value.
        if left[0].digits.typed and right[0].digits.unrounded:
            return left, 0
        if right[0].digits.typed and left[0].digits.unrounded:
            return right, 1
        return (left, 0) if left[0].place > right[0].place else (right, 1)
    if left:
        return left, 0
    if right:
        return right, 1
    raise Untestable(_NO_TOLERANCE)
