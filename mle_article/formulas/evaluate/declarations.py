"""Tells the reader what kind of thing each of a scope's names is."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache

from mpmath import mp

from ..read.vocabulary import Declared
from .points import Seed, Setting, Work
from .scopes import Scope
from .values import Family, Value, entries


class Declarations(Mapping[str, Declared]):
    """As the scope's first point shows them."""

    def __init__(self, scope: Scope | None) -> None:
        self._scope = scope
        self._kinds: dict[str, Declared] = {}

    @cached_property
    def _keys(self) -> Collection[str]:
        return dict.fromkeys(Seed(self._scope).point().symbols)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __getitem__(self, key: str) -> Declared:
        if key not in self:
            raise KeyError(key)
        if key not in self._kinds:
            self._kinds[key] = self._kind(key)
        return self._kinds[key]

    def _kind(self, key: str) -> Declared:
        point = Seed(self._scope).point()
        value = Setting(point, Work())[key]
        free = key in point.experiments or all(
            point.draw_of(x) is not None or (isinstance(x, mp.mpf) and mp.isint(x))
            for x in entries(value)
        )
        kind = replace(_kind_of(value), free=free)
        if isinstance(value, mp.matrix) and value.cols == 1:
            # A matrix whose width is drawn may be one column here. Three points show every third.
            later = [Seed(self._scope, index).point().symbols.get(key) for index in (1, 2)]
            if any(isinstance(other, mp.matrix) and other.cols > 1 for other in later):
                return replace(kind, depth=2)
        return kind


@lru_cache(maxsize=64)  # the reader asks about every name of every formula
def declarations(scope: Scope) -> Declarations:
    return Declarations(scope)


def _kind_of(value: Value) -> Declared:
    if isinstance(value, Family):
        return Declared(parameters=_parameters(value.member), family=True)
    if isinstance(value, mp.matrix):
        return Declared(depth=1 if value.cols == 1 else 2)
    if isinstance(value, tuple | dict):
        entries = value.values() if isinstance(value, dict) else value
        entry = _kind_of(next(iter(entries), None))
        return Declared(entry.depth + 1, entry.parameters)
    return Declared(parameters=_parameters(value) if callable(value) else None)


def _parameters(function: Callable[..., object]) -> tuple[str, ...]:
    """The names of a function's required parameters."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return ("?",)
    return tuple(p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL)
