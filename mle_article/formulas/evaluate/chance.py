"""Expectations, variances, covariances and probabilities over a scope's random variables.

Variables of different experiments are independent, so the mean is taken over one experiment
inside another. A probability is the mean of an event, which is worth 1 or 0.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from mpmath import mp

from ..limits import Refusal, Undefined
from ..read.tree import Moment, Node
from .arithmetic import order
from .expressions import evaluates, seams, shared, step, value
from .laws import Random
from .matrices import from_rows, is_array, shape
from .memory import fingerprint
from .points import Setting
from .values import Real, Value, entries, exact, real, refilled, show

Mean = Callable[[Callable[[Setting], Real]], Real]


@evaluates(Moment)
def _moment(node: Moment, at: Setting) -> Value:
    # An inner mean does not depend on the outer outcome, so it is worked out once.
    bound = tuple(fingerprint(at.bound.get(key)) for key in node.keys)
    return at.work.once((node, at.point, at.unrounded, bound), lambda: _compute(node, at))


@shared
def _compute(node: Moment, at: Setting) -> Value:
    mean = _averaging(node, at)
    first = _Operand(node.parts[0])
    centres = first.means(mean)
    if node.arity == 1:
        return refilled(first.model, centres)
    second = first if node.parts[1] is node.parts[0] else _Operand(node.parts[1])
    other_centres = centres if second is first else second.means(mean)
    if any(is_array(x.model) and min(shape(x.model)) > 1 for x in (first, second)):
        raise Refusal("Var and Cov take numbers or vectors, and not matrices")

    def covariance(i: int, j: int) -> Real:
        def product(setting: Setting) -> Real:
            gap = first.at(setting)[i] - centres[i]
            is_variance = second is first and i == j
            return gap * (gap if is_variance else second.at(setting)[j] - other_centres[j])

        return mean(product)

    rows = [[covariance(i, j) for j in range(len(other_centres))] for i in range(len(centres))]
    if not is_array(first.model) and not is_array(second.model):
        return rows[0][0]
    return from_rows(rows, first.model, second.model)


@dataclass
class _Operand:
    """What is averaged, worked out once at each outcome however many entries it has."""

    node: Node
    model: Value = mp.zero  # any one of its values
    kept: dict[Hashable, list[Real]] = field(default_factory=dict)

    def at(self, setting: Setting) -> list[Real]:
        outcome = tuple(map(fingerprint, setting.outcomes.values()))
        numbers = self.kept.get(outcome)
        if numbers is None:
            self.model = step(self.node, setting)
            numbers = self.kept[outcome] = list(map(real, entries(self.model)))
        return numbers

    def means(self, mean: Mean) -> list[Real]:
        def of_entry(i: int) -> Real:
            return mean(lambda setting: self.at(setting)[i])

        first = of_entry(0)  # which also shows how many entries there are
        return [first, *map(of_entry, range(1, len(entries(self.model))))]


def _averaging(node: Moment, at: Setting) -> Mean:
    """How to average over the node's random variables, given its condition."""
    operands = node.parts[: node.arity + node.conditional]
    random = at.point.experiments
    keys = [k for part in operands for k in part.keys if k in random and k not in at.bound]
    if not keys:
        raise Refusal("E, Var, Cov and Pr need a random variable that the scope declares")
    variables = {random[key]: at.point.symbols[key] for key in keys}
    _check_subscript(node, list(variables.values()), at)
    experiments = sorted(variables.items(), key=lambda e: e[1].law.integrated)
    if sum(variable.law.integrated for variable in variables.values()) > 1:
        raise Refusal("only one continuous variable can be integrated: use .sample(2)")
    bends = [seam for part in operands for seam in seams(part) if set(seam.keys) & set(keys)]
    if not node.conditional:
        return lambda f: _mean(f, bends, experiments, at)
    given = partial(step, operands[-1])
    chance = _mean(given, bends, experiments, at)
    if not chance:
        raise Undefined("the event that is given has probability 0")
    return lambda f: _mean(lambda s: given(s) and f(s), bends, experiments, at) / chance


def _check_subscript(node: Moment, variables: Sequence[Random], at: Setting) -> None:
    named = [value(part, at) for part in node.parts[node.arity + node.conditional :]]
    if not named:
        return
    declared = [exact(v.at, "at=") for v in variables if v.at is not None]
    if not declared:
        raise Refusal("a subscript on E or Pr needs a law that names its parameter with at=")
    for parameter in declared:
        left, right = tuple(map(real, entries(tuple(named)))), tuple(entries(parameter))
        if len(left) != len(right) or any(map(order, left, right)):
            raise Refusal(
                f"the subscript on E or Pr is {show(left)}, but the law is at {show(right)}"
            )


def _mean(
    f: Callable[[Setting], Real],
    bends: Sequence[Node],
    experiments: Sequence[tuple[int, Random]],
    at: Setting,
) -> Real:
    if not experiments:
        return f(at)
    (number, variable), *rest = experiments

    def along(node: Node) -> Callable[[Value], Real]:
        return lambda outcome: real(step(node, at.observe(number, outcome)))

    return variable.law.mean(
        lambda outcome: _mean(f, bends, rest, at.observe(number, outcome)), list(map(along, bends))
    )
