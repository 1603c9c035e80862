"""A drill: the values of one exercise, drawn and verified afresh for each of its versions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from mpmath import mp

from mle_article.verify.value import Unverified, Value, disagree, gathering_disagreements

MOST_VERSIONS = 200
DRAWS_PER_VERSION = 50  # past which the function is taken to have no more to give
ANSWER_DIGITS = 3  # what an answer box asks for by default

Version = Mapping[str, Value[Any]]
Maker = Callable[[np.random.Generator], Version | None]
Answers = set[tuple[str, str]]  # each under its name


def drill(*, seed: int, versions: int = 20) -> Callable[[Maker], dict[str, Value[Any]]]:
    """Decorates a function that draws one version's data, and returns its values by name.

    It may return None to pass over an awkward draw. A draw that repeats another is passed over too,
    and so is one that repeats an answer, for as long as new answers can be found.
    """
    if not isinstance(seed, int):
        raise Unverified("give a drill a whole number as its seed, so that every build is the same")
    if not 2 <= versions <= MOST_VERSIONS:
        raise Unverified(f"a drill has from 2 to {MOST_VERSIONS} versions, not {versions}")
    return lambda make: _joined(_drawn(make, np.random.default_rng(seed), versions))


def _drawn(make: Maker, generator: np.random.Generator, count: int) -> list[Version]:
    drawn: dict[frozenset[tuple[str, str]], Version] = {}  # by how each prints
    choice = _Choice()
    stale = 0  # draws since the last whose answers were all new
    for _ in range(count * DRAWS_PER_VERSION):
        number = len(choice.versions) + 1
        version = _made(make, generator, number)
        if version is None:
            continue
        if odd := version.keys() ^ next(iter(drawn.values()), version).keys():
            raise Unverified(f'only one of versions 1 and {number} has a value "{min(odd)}"')
        printed = frozenset((name, one.printed.text) for name, one in version.items())
        stale += 1
        if printed not in drawn:
            drawn[printed] = version
            if choice.offer(version):
                stale = 0
        if len(choice.versions) == count or (stale >= DRAWS_PER_VERSION and len(drawn) >= count):
            break
    if len(drawn) < count:
        raise Unverified(f"this drill gives only {len(drawn)} of {count} different versions")
    return choice.made_up_to(count)


class _Choice:
    """Versions that share as few answers as they can, so that a student cannot just recall one."""

    def __init__(self) -> None:
        self.versions: list[Version] = []
        self._spares: list[tuple[Version, Answers]] = []
        self._used: Counter[tuple[str, str]] = Counter()

    def offer(self, version: Version) -> bool:
        """Takes it if all its answers are new, and otherwise keeps it as a spare."""
        answers = set(_answers(version))
        if self._repeats(answers):
            self._spares.append((version, answers))
            return False
        self._take(version, answers)
        return True

    def made_up_to(self, count: int) -> list[Version]:
        while len(self.versions) < count:
            repeats = [self._repeats(answers) for _, answers in self._spares]
            self._take(*self._spares.pop(repeats.index(min(repeats))))
        return self.versions

    def _repeats(self, answers: Answers) -> int:
        return sum(self._used[answer] for answer in answers)

    def _take(self, version: Version, answers: Answers) -> None:
        self.versions.append(version)
        self._used.update(answers)


def _answers(version: Version) -> Iterator[tuple[str, str]]:
    """Its computed values, or else its derived ones: each as it prints, and as it may be typed.

    Both come from exact values, so that a run with nudged floats chooses the same versions.
    """
    has_computed = any(one.kind == "computed" for one in version.values())
    for name, one in version.items():
        if one.kind == ("computed" if has_computed else "derived"):
            yield name, one.printed.text
            yield name, f"about {mp.nstr(one.exact, ANSWER_DIGITS)}"


def _made(make: Maker, generator: np.random.Generator, number: int) -> Version | None:
    try:
        with gathering_disagreements() as disagreements:
            version = make(generator)
    except Exception as error:
        cause = error if isinstance(error, Unverified) else f"{type(error).__name__}: {error}"
        named = Unverified(f"in version {number}, {cause}")
        raise named.with_traceback(error.__traceback__) from None
    for *_, cause in disagreements:
        disagree(f"in version {number}, {cause}")
    is_sound = isinstance(version, Mapping) and all(isinstance(x, Value) for x in version.values())
    if version is not None and not is_sound:
        raise Unverified('a drill returns verified values by name, such as {"x": given(...)}')
    return version


def _joined(versions: Sequence[Version]) -> dict[str, Value[Any]]:
    """The first version's values, each with all of its own. Lists keep the items that all have."""
    joined = {}
    for name, first in versions[0].items():
        if all(name in version for version in versions):
            each = tuple(version[name] for version in versions)
            joined[name] = replace(first, parts=_joined([x.parts for x in each]), versions=each)
    return joined
