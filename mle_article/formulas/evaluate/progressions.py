"""The value of a sum, product or list with dots in it.

The holes in its pattern go up by a fixed step or by a fixed ratio. The rule taken is the one that
gives back the terms written before the dots, and arrives at the one after them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mpmath import mp

from ..limits import MAX_TERMS, Refusal, Untestable
from ..read.cursor import DOTS
from ..read.tree import Node, Progression
from ..read.vocabulary import Op
from .arithmetic import OPERATIONS, order
from .calculus import series
from .expressions import evaluates, step, value
from .points import Setting
from .values import Real, Value, entries, real

_FIRST_OF_MANY = 12  # members of k = 0, 1, 2, … at which a claim is tested
_LARGEST_STEP = 10


@dataclass(frozen=True)
class _Rule:
    size: Real
    geometric: bool = False

    def after(self, start: Real, count: int) -> Real:
        return start * self.size**count if self.geometric else start + count * self.size

    def count(self, start: Real, end: Real) -> int | None:
        """How many steps lead from the start to the end, if a whole number do."""
        if not self.geometric:
            steps = (end - start) / self.size
        elif start * end > 0:
            steps = mp.log(end / start) / mp.log(self.size)
        else:
            return None
        return (
            None if not mp.isfinite(steps) or order(steps, mp.nint(steps)) else int(mp.nint(steps))
        )

    @property
    def counts_by_one(self) -> bool:
        return not self.geometric and abs(self.size) == 1


@dataclass(frozen=True)
class _Dots:
    node: Progression
    at: Setting
    starts: Sequence[Real]
    ends: Sequence[Node]
    earlier: Sequence[Value]

    def term(self, rule: _Rule, count: int) -> Value:
        here = self.at
        for key, start in zip(self.node.holes, self.starts, strict=True):
            here = here.bind(key, rule.after(start, count))
        return step(self.node.parts[0], here)

    def explained(self, rule: _Rule) -> int:
        """How many of the earlier terms the rule gives back, counting from the dots."""
        for count, written in enumerate(reversed(self.earlier)):
            try:
                if any(map(order, entries(written), entries(self.term(rule, -1 - count)))):
                    return count
            except Refusal:
                return count
        return len(self.earlier)

    def length(self, rule: _Rule) -> int | None:
        """How many terms follow the one before the dots, if the rule arrives at the last."""
        ends = [real(value(end, self.at)) for end in self.ends]
        counts = set(map(rule.count, self.starts, ends))
        count = counts.pop() if len(counts) == 1 else None
        # x₁ + x₂ + ⋯ + xₙ with n = 1 has fewer terms than are written.
        return count if count is not None and count >= -self.explained(rule) else None

    def rule(self) -> _Rule:
        rules = [rule for rule in self._candidates() if self.explained(rule) == len(self.earlier)]
        if not rules and self.starts[0] in (0, 1, 2):
            # In a + x₁ + ⋯ + xₙ, the run begins where its subscripts do.
            by_one = _Rule(mp.one)
            rules = [by_one] if self.starts[0] - self.explained(by_one) <= 1 else []
        if not self.node.endless:
            rules = [rule for rule in rules if self.length(rule) is not None]
        if len(rules) > 1 and not self.node.endless:
            # Dots hide something, so 1 + 3 + ⋯ + 9 does not treble.
            rules = [rule for rule in rules if self.length(rule) != 1] or rules
        if len(rules) > 1 and (not self.node.endless or self.node.operation is Op.LIST):
            # 1 + 2 + ⋯ + 8 counts, and so does 2 + 4 + ⋯ + 2n, though each might double.
            symbolic = any(end.keys for end in self.ends)
            rules = [r for r in rules if r.counts_by_one or (symbolic and not r.geometric)][:1]
        if len(rules) != 1:
            raise Refusal(f"the terms do not show one rule for the dots: {DOTS}")
        return rules[0]

    def _candidates(self) -> list[_Rule]:
        if not self.earlier:
            return [_Rule(mp.one), _Rule(-mp.one)]
        sizes = [mp.mpf(size) for size in range(1, _LARGEST_STEP + 1)]
        steps = [*sizes, *(-size for size in sizes)]
        ratios = [*sizes[1:], *(1 / size for size in sizes[1:])]
        if isinstance(previous := self.earlier[-1], mp.mpf):
            steps.append(self.starts[0] - previous)
            if previous * self.starts[0] > 0:
                ratios.append(self.starts[0] / previous)
        rules = [_Rule(size) for size in _distinct(steps) if size]
        return rules + [_Rule(size, geometric=True) for size in _distinct(ratios) if size != 1]


def _distinct(numbers: Sequence[Real]) -> list[Real]:
    return [x for i, x in enumerate(numbers) if all(order(x, y) for y in numbers[:i])]


@evaluates(Progression)
def _progression(node: Progression, at: Setting) -> Value:
    if not node.endless:
        return _finite(_dots(node, at))
    try:
        if node.operation is Op.LIST:
            raise Refusal("a list with no end has no value")
        dots = _dots(node, at)
        rule = dots.rule()
        return mp.fsum(map(real, dots.earlier)) + series(lambda k: real(dots.term(rule, k)), 0)
    except Refusal as error:
        raise Untestable(str(error)) from error  # it is a limit, which a stated tag may cover


def first_members(node: Progression, at: Setting) -> Value:
    """The opening of a list with no end."""
    dots = _dots(node, at)
    rule = dots.rule()
    return (*dots.earlier, *(dots.term(rule, k) for k in range(_FIRST_OF_MANY)))


def _dots(node: Progression, at: Setting) -> _Dots:
    holes = len(node.holes)
    starts, rest = node.parts[1 : 1 + holes], node.parts[1 + holes :]
    ends, earlier = ((), rest) if node.endless else (rest[:holes], rest[holes:])
    return _Dots(
        node, at, [real(value(s, at)) for s in starts], ends, [value(e, at) for e in earlier]
    )


def _finite(dots: _Dots) -> Value:
    rule = dots.rule()
    length, explained = dots.length(rule) or 0, dots.explained(rule)
    if length >= MAX_TERMS:
        raise Refusal(f"a sum or product is past the limit of {MAX_TERMS:,} terms")
    others = dots.earlier[: len(dots.earlier) - explained]
    run = [dots.term(rule, count) for count in range(-explained, length + 1)]
    return OPERATIONS[dots.node.operation](*others, *run)
