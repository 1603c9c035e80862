"""Remembers what pure functions returned, so that a build redoes only what an edit has touched.

Each function has one slot for each page, example or topic. A slot holds the last arguments and
their result, and answers only if the new arguments are equal. An argument that is large, or dear
to make, is passed as a `Lazy`: its stamp is compared, and it is made only if the function runs.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_MISSING = object()


@dataclass(frozen=True)
class Lazy(Generic[T]):
    stamp: Any  # plain data, which differs whenever the value does
    make: Callable[[], T]

    @cached_property
    def value(self) -> T:
        return self.make()


def together(parts: Mapping[str, Lazy[T]]) -> Lazy[dict[str, T]]:
    stamps = {name: part.stamp for name, part in parts.items()}
    return Lazy(stamps, lambda: {name: part.value for name, part in parts.items()})


Content = Lazy[bytes]  # of a file, stamped with its hash


def hashed(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def contents(files: Mapping[str, bytes]) -> dict[str, Content]:
    return {name: Lazy(hashed(data), partial(bytes, data)) for name, data in files.items()}


class Memo:
    def __init__(self, slots: Mapping[Hashable, tuple[Any, Any]]) -> None:
        self._old = slots
        self._used: dict[Hashable, tuple[Any, Any]] = {}

    def call(self, name: Hashable, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`, with each `Lazy` standing for its value."""
        slot, stamps = (function.__module__, function.__qualname__, name), _stamps(arguments)
        result: T = self.get(slot, stamps, _MISSING)
        if result is _MISSING:
            result = self.put(slot, stamps, function(*_values(arguments)))
        return result

    def files(
        self, name: Hashable, function: Callable[..., Iterable[tuple[str, bytes]]], *arguments: Any
    ) -> dict[str, Content]:
        """Likewise, but only hashes are kept: a file is made again if it has to be written."""
        slot, stamps = (function.__module__, function.__qualname__, name), _stamps(arguments)
        made = Lazy(None, lambda: dict(function(*_values(arguments))))
        hashes: dict[str, str] | None = self.get(slot, stamps)
        if hashes is None:
            hashes = self.put(slot, stamps, {k: hashed(v) for k, v in made.value.items()})
        return {path: Lazy(stamp, partial(_part, made, path)) for path, stamp in hashes.items()}

    def get(self, slot: Hashable, inputs: Any, default: Any = None) -> Any:
        """What was put in the slot with these inputs."""
        entry = self._used.get(slot) or self._old.get(slot)
        if entry is None or entry[0] != inputs:
            return default
        self._used[slot] = entry
        return entry[1]

    def put(self, slot: Hashable, inputs: Any, result: T) -> T:
        self._used[slot] = inputs, result
        return result

    def slots(self, *, prune: bool) -> dict[Hashable, tuple[Any, Any]]:
        """For the next build. One that ran to its end has used all that is worth keeping."""
        return self._used if prune else {**self._old, **self._used}


def _stamps(arguments: tuple[Any, ...]) -> list[Any]:
    return [x.stamp if isinstance(x, Lazy) else x for x in arguments]


def _values(arguments: tuple[Any, ...]) -> list[Any]:
    return [x.value if isinstance(x, Lazy) else x for x in arguments]


def _part(files: Lazy[dict[str, bytes]], path: str) -> bytes:
    return files.value[path]
