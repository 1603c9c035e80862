"""The value of a derivative or a substitution, both of which move a symbol.

A drawn symbol is moved by running the scope again, so whatever is computed from it moves too. A
computed symbol can be moved only where nothing else in the expression is computed from the same
draws: otherwise there is no saying what is held still.
"""

from collections.abc import Callable

from mpmath import mp

from ..limits import Refusal, Undefined
from ..read.tree import Derivative, Index, Moving, Substitution, Symbol
from .arithmetic import order
from .expressions import evaluates, picked, step, value
from .matrices import fitted
from .points import Setting
from .slopes import slope
from .values import Value, entries, real, refilled


@evaluates(Derivative)
def _derivative(node: Derivative, at: Setting) -> Value:
    body, variable = node.parts
    x = value(variable, at)
    if node.power != 1:
        if real(x) <= 0:
            raise Refusal(
                f"{variable.keys[0]} must be positive to differentiate by its square or root"
            )
        x **= node.power
    move = _mover(node, at)
    result = slope(lambda y: step(body, move(y)), x, node.order, node.by_row)
    if node.must_move and not any(entries(result)):
        raise Refusal(
            f"nothing in the derivative changes with {variable.keys[0]}: to take it at a point, "
            "write a prime, or \\left. ... \\right|_{x=a}"
        )
    return result


@evaluates(Substitution)
def _substitution(node: Substitution, at: Setting) -> Value:
    body, variable, target = node.parts
    old = value(variable, at)
    new = value(target, at)
    if isinstance(new, mp.mpf) and not new:
        new = refilled(old, [new] * len(entries(old)))  # a plain 0 serves for a vector of them
    new = fitted(new, old)
    if len(entries(new)) != len(entries(old)):
        raise Refusal(f"{variable.keys[0]} and the value put in its place differ in size")
    return value(body, _mover(node, at)(new))


def _mover(node: Moving, at: Setting) -> Callable[[Value], Setting]:
    """From a new value of the variable to the setting in which it has that value."""
    variable = node.parts[1]
    key = variable.keys[0]
    whole = at[key]
    numbers = entries(whole)
    places = list(range(len(numbers)))
    if isinstance(variable, Index):
        if not isinstance(variable.parts[0], Symbol):
            raise Refusal(f"an order statistic of {key} cannot vary")
        indices = [value(index, at) for index in variable.parts[1:]]
        places = [int(i) for i in entries(picked(refilled(whole, places), indices, key))]
    draws = [at.point.draw_of(numbers[place]) for place in places]
    positions = [draw for draw in draws if draw is not None]
    drawn = key not in at.bound and len(set(positions)) == len(places)
    if not drawn and key not in at.bound:
        at.work.once((node, at.point), lambda: _refuse_entangled(node, key, at))

    def move(new: Value) -> Setting:
        if node.power != 1:
            if real(new) < 0:
                raise Undefined(f"{key} or its square would be negative")
            new **= 1 / node.power
        news = [real(entry) for entry in entries(new)]
        if drawn:
            return at.move(dict(zip(positions, news, strict=True)))
        changed = dict(zip(places, news, strict=True))
        return at.bind(key, refilled(whole, [changed.get(i, x) for i, x in enumerate(numbers)]))

    return move


def _refuse_entangled(node: Moving, key: str, at: Setting) -> None:
    """Move each draw behind a computed symbol, hold the symbol, and see that the body stays."""
    body, held = node.parts[0], at[key]
    refusal = Refusal(
        f"{key} cannot vary, as it is a count, or is computed from draws that the expression also "
        "uses: declare it as the very result of draw.real, draw.vector or draw.matrix"
    )
    reals = [i for i, draw in enumerate(at.point.drawn) if draw.options is None]
    others = [moved for moved in map(at.redraw, reals) if moved and moved[key] != held]
    if not others:
        raise refusal
    before = entries(value(body, at.bind(key, held)))
    for moved in others:
        try:
            after = entries(value(body, moved.bind(key, held)))
        except Undefined as error:
            raise refusal from error
        if any(map(order, before, after)):
            raise refusal
