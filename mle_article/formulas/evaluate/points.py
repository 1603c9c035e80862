"""A point is one run of a scope; a setting adds what a formula binds while it is evaluated.

To differentiate, the scope is run again with one draw moved and the others replayed. So whatever
the scope computes from that draw (a derived symbol, a function, a law) moves with it. The outcomes
of random variables are data, and stay as they were.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import Any

from mpmath import mp

from ..limits import MAX_STEPS, Overwork, Refusal
from ..read.names import name_token
from ..read.tokens import spell, unbolded
from .laws import Random
from .memory import Lazy, fingerprint
from .scopes import Draw, Drawn, Scope, copied, share
from .values import Real, Value, entries, exact, is_numeric, run, show

RUN_STEPS = 20  # what one more run of a scope is charged
_OUTCOMES = 10**6  # outcomes are seeded as if they were draws this far on
_STRIDE = 0.38197  # a share of a range that meets no symmetry, and lands on neither end


@cache
def _key(tex: object) -> str:
    if not isinstance(tex, str) or not (token := name_token(tex)):
        raise Refusal(
            f'the scope\'s key "{tex}" is not one name: write it as r"\\mu" or r"\\mathrm{{SSE}}"'
        )
    return spell([token])


@dataclass(frozen=True)
class Seed:
    """Which point of a scope is meant, at whatever precision.

    `shares` puts some draws elsewhere in their ranges, by position. A negative position stands for
    the outcome of a random variable.
    """

    scope: Scope | None = None
    index: int = 0
    shares: tuple[tuple[int, Real], ...] = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.scope, self.index, fingerprint(self.shares)))

    def moved(self, shares: Mapping[int, Real]) -> "Seed":
        merged = {**dict(self.shares), **shares}
        return Seed(self.scope, self.index, tuple(sorted(merged.items())))

    def outcome_share(self, experiment: int) -> Real:
        return dict(self.shares).get(-1 - experiment, share(_OUTCOMES + experiment, self.index))

    def point(self) -> "Point":
        """At the working precision."""
        return (_searched_point if self.shares else _seeded_point)(self, mp.prec)


@dataclass(frozen=True, eq=False)
class Point:
    """The symbols that a scope gave at one point."""

    seed: Seed
    drawn: Sequence[Drawn] = ()
    symbols: Mapping[str, Any] = field(default_factory=dict)
    # Each random variable's experiment, numbered so that a second run can be matched with this.
    experiments: Mapping[str, int] = field(default_factory=dict)
    results: dict[Hashable, Value] = field(default_factory=dict)

    def call(self, function: Callable[..., object], name: str, *arguments: Value) -> Value:
        """What one of the scope's functions gives. Many formulas ask it for the same."""
        key = function, mp.prec, *map(fingerprint, arguments)
        try:
            result = self.results.get(key)
        except TypeError:  # some callable objects cannot be a key
            return run(function, name, *arguments)
        if result is None:
            result = self.results[key] = run(function, name, *arguments)
        return result

    def draw_of(self, number: Value) -> int | None:
        """Which real draw this very number is, if it is one."""
        return next((i for i, draw in enumerate(self.drawn) if draw.value is number), None)

    def describe(self, outcomes: Mapping[str, Value]) -> str:
        """The numbers and lists of the point, drawn ones first, and then these outcomes."""
        shown = sorted(
            (self.draw_of(next(iter(entries(value)), None)) is None, i, f"{key} = {show(value, 6)}")
            for i, (key, value) in enumerate(self.symbols.items())
            if is_numeric(value)
        )
        texts = [text for _, _, text in shown[:10]]
        texts += [f"{key} = {show(value, 6)}" for key, value in outcomes.items()]
        return ", ".join(texts).replace("{", "").replace("}", "")


class _Symbols(Mapping[str, Any]):
    """A lazy symbol is worked out when it is first read, at the precision of the scope's run."""

    def __init__(self, symbols: dict[str, Any]) -> None:
        self._symbols, self._precision = symbols, mp.prec

    def __getitem__(self, key: str) -> Any:
        symbol = self._symbols[key]
        if isinstance(symbol, Lazy):
            with mp.workprec(self._precision):
                symbol = self._symbols[key] = run(symbol.compute, key)
        return symbol

    def __contains__(self, key: object) -> bool:
        return key in self._symbols

    def __iter__(self) -> Iterator[str]:
        return iter(self._symbols)

    def __len__(self) -> int:
        return len(self._symbols)


def _run_scope(seed: Seed, replay: Mapping[int, Any] = {}) -> Point:
    if seed.scope is None:
        return Point(seed)
    draw = Draw(seed.index, replay, dict(seed.shares))
    try:
        declared = dict(seed.scope.function(draw))
    except Exception as error:
        raise Refusal(f"the scope raised {type(error).__name__}: {error}") from error
    draw.close()
    symbols: dict[str, Any] = {}
    experiments: dict[str, int] = {}
    numbers: dict[object, int] = {}
    for tex, value in declared.items():
        if (key := _key(tex)) in symbols:
            raise Refusal(f"the scope declares {key} twice")
        if isinstance(value, (list, mp.matrix, Random)) and any(
            same is value and _is_light_form(other, key) for other, same in declared.items()
        ):
            continue  # a vector declared both bold and not is one symbol
        if isinstance(value, Random):
            experiments[key] = numbers.setdefault(value.experiment, len(numbers))
        symbols[key] = value if isinstance(value, Random | Lazy) else exact(value, key)
    for key in symbols:
        if f"{key}^2" in symbols:
            raise Refusal(
                f"the scope declares both {key} and {key}^2: keep one, it gives the other"
            )
    return Point(seed, draw.drawn, _Symbols(symbols), experiments)


@cache
def _is_light_form(tex: object, key: str) -> bool:
    return _key(tex) == unbolded(key) != key


@lru_cache(maxsize=512)  # many formulas share a scope
def _seeded_point(seed: Seed, precision: int) -> Point:
    return _run_scope(seed)


@lru_cache(maxsize=4)  # a search passes through thousands, and must not push out the others
def _searched_point(seed: Seed, precision: int) -> Point:
    return _run_scope(seed)


@lru_cache(maxsize=256)  # many formulas differentiate by the same draws
def _moved_point(point: Point, changes: tuple[tuple[int, Real], ...], precision: int) -> Point:
    replay = {i: draw.value for i, draw in enumerate(point.drawn)}
    return _run_scope(point.seed, replay | {i: copied(x) for i, x in changes})


@dataclass
class Work:
    """What one formula's evaluations share: the steps left, and results worth keeping."""

    steps: int = MAX_STEPS
    kept: dict[Hashable, Any] = field(default_factory=dict)
    # The branches of cases that some point has reached, and the variables seen to matter to a ∝.
    exercised: set[Hashable] = field(default_factory=set)

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Overwork(
                f"the formula needs more than the limit of {MAX_STEPS:,} steps: "
                "use fewer terms, a smaller sample, or no integral inside another"
            )

    def once(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        key = key, mp.prec
        if key not in self.kept:
            self.kept[key] = compute()
        return self.kept[key]


@dataclass(slots=True)
class Setting:
    """Everything that an expression's value depends on. It is copied, never changed."""

    point: Point
    work: Work
    unrounded: bool = False  # whether a page's values enter with all their digits
    bound: Mapping[str, Value] = field(default_factory=dict)
    outcomes: Mapping[int, Value] = field(default_factory=dict)
    origin: Point | None = None  # the point before any draw was moved

    def __getitem__(self, key: str) -> Value:
        if key in self.bound:
            return self.bound[key]
        try:
            symbol = self.point.symbols[key]
        except KeyError:
            raise Refusal(f"the scope declares {key} at some points only") from None
        if not isinstance(symbol, Random):
            return symbol
        experiment = self.point.experiments[key]
        outcome = self.outcomes.get(experiment)
        if outcome is None:  # outside E and Pr, a claim must hold whatever the outcome
            origin = self.origin or self.point
            outcome = origin.symbols[key].law.outcome(origin.seed.outcome_share(experiment))
        return self.point.call(symbol.statistic, key, outcome)

    def bind(self, key: str, value: Value) -> "Setting":
        bound = {**self.bound, key: value}
        return Setting(self.point, self.work, self.unrounded, bound, self.outcomes, self.origin)

    def shared(self, form: str, compute: Callable[["Setting"], Value]) -> Value:
        """A dear value, kept for other formulas at this point. Each is charged what it cost."""
        key = form, mp.prec, self.unrounded, fingerprint(self.bound), fingerprint(self.outcomes)
        if key in self.point.results:
            result, cost = self.point.results[key]
            self.work.spend(cost)
            return result
        before = self.work.steps
        apart = Work(before)  # so that the cost owes nothing to what this formula has kept
        try:
            result = compute(replace(self, work=apart))
        finally:
            self.work.steps = apart.steps
        self.point.results[key] = result, before - apart.steps
        return result

    def observe(self, experiment: int, outcome: Value) -> "Setting":
        outcomes = {**self.outcomes, experiment: outcome}
        return Setting(self.point, self.work, self.unrounded, self.bound, outcomes, self.origin)

    def move(self, values: Mapping[int, Real]) -> "Setting":
        """Give some draws other values, along with all that the scope computes from them."""
        drawn = self.point.drawn
        changes = tuple((i, x) for i, x in values.items() if x != drawn[i].value)

        def rerun() -> Point:
            self.work.spend(RUN_STEPS)
            return _moved_point(self.point, changes, mp.prec)

        return self._at(self.work.once((self.point, changes), rerun))

    def redraw(self, position: int) -> "Setting | None":
        """The setting with one draw elsewhere in its range, unless that reshapes the scope."""
        drawn = self.point.drawn
        draw = drawn[position]
        if draw.options == 1:
            return None
        place = (draw.share + (1 / draw.options if draw.options else _STRIDE)) % 1
        # A draw with one option only follows others, as a symmetric matrix's upper half does.
        replay = {i: d.value for i, d in enumerate(drawn) if i != position and d.options != 1}
        self.work.spend(RUN_STEPS)
        try:
            moved = _run_scope(self.point.seed.moved({position: place}), replay)
        except Refusal:
            return None  # the other draws were chosen to suit this one
        return self._at(moved) if len(moved.drawn) == len(drawn) else None

    def _at(self, point: Point) -> "Setting":
        return replace(self, point=point, origin=self.origin or self.point)
