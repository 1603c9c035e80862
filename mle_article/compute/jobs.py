"""What passes between a build and its workers."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mle_article.records import Fault

WARM_UP = "--warm-up"  # a worker's one option


@dataclass(frozen=True)
class Job:
    """A call of `run` in the module `compute.tasks.TASK`. Equal jobs share one cache entry."""

    task: str
    arguments: tuple[Any, ...]
    # Jobs of one batch go to one worker: by choice, the one that first met that batch's name.
    batch: str = field(compare=False)
    # Where the job was asked for, to place its faults: a page's listings have a line each.
    file: str = field(compare=False)
    lines: tuple[int, ...] = field(compare=False, default=(1,))

    @cached_property
    def key(self) -> bytes:
        return hashlib.sha256(repr((self.task, self.arguments)).encode()).digest()


@dataclass(frozen=True)
class Outcome:
    """A job's result, which holds for as long as each file in `reads` keeps its digest."""

    result: Any = None
    faults: tuple[Fault, ...] = ()
    reads: Mapping[str, str] = field(default_factory=dict)
    stamp: str = ""  # a hash of the result


@dataclass(frozen=True)
class Receipt:
    """Stands for some jobs in a later build, which then need not even work out what they are."""

    keys: frozenset[bytes]
    reads: Mapping[str, str]


def receipt(jobs: Collection[Job], outcomes: Collection[Outcome]) -> Receipt:
    """If a file was saved between two of the jobs, no version of it vouches for both."""
    reads: dict[str, str] = {}
    for outcome in outcomes:
        for name, was in outcome.reads.items():
            reads[name] = was if reads.get(name, was) == was else "no one version"
    return Receipt(frozenset(job.key for job in jobs), reads)
