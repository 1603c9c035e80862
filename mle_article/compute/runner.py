"""Answers jobs from the cache where it can and from workers where it must, and keeps count."""

from __future__ import annotations

import logging
import time
from collections import Counter
from collections.abc import Callable, Mapping
from typing import TypeVar

from mle_article.compute.cache import Cache
from mle_article.compute.jobs import Job, Outcome, Receipt
from mle_article.compute.pool import Pool

log = logging.getLogger(__name__)

SECONDS_BETWEEN_REPORTS = 2
_NOUNS = {"example": "example", "listing": "page listing", "formula": "formula"}

Key = TypeVar("Key")


class Runner:
    def __init__(self, cache: Cache, pool: Pool) -> None:
        self.names_read: set[str] = set()  # of the files on which the outcomes so far depend
        self._tasks: dict[bytes, str] = {}  # of every job so far, by its key
        self._computed: set[bytes] = set()
        self._cache, self._pool = cache, pool

    def run(self, jobs: Mapping[Key, Job]) -> dict[Key, Outcome]:
        """The outcome of each job, by the same key. Faults are never cached."""
        return self.start(jobs)()

    def start(self, jobs: Mapping[Key, Job]) -> Callable[[], dict[Key, Outcome]]:
        """Likewise, but returns at once, with a function that waits for the outcomes."""
        distinct = dict.fromkeys(jobs.values())
        outcomes = {job: found for job in distinct if (found := self._cache.get(job))}
        missing = [job for job in distinct if job not in outcomes]
        self._tasks |= {job.key: job.task for job in distinct}
        self._computed |= {job.key for job in missing}
        self._reported = time.monotonic()

        def deliver(job: Job, outcome: Outcome) -> None:
            outcomes[job] = outcome
            if not outcome.faults:
                self._cache.put(job, outcome)
            if time.monotonic() - self._reported > SECONDS_BETWEEN_REPORTS:
                self._reported = time.monotonic()
                log.info("Computing: %d of %d done (%s)", len(outcomes), len(distinct), job.file)

        def collect() -> dict[Key, Outcome]:
            self._pool.wait_for(batches)
            self.names_read.update(name for one in outcomes.values() for name in one.reads)
            return {key: outcomes[job] for key, job in jobs.items()}

        batches = self._pool.start(missing, deliver)
        return collect

    def honours(self, receipt: Receipt) -> bool:
        """Whether those formulas would turn out as they did. If so, they count as reused."""
        if not self._cache.honours(receipt):
            return False
        self._tasks |= dict.fromkeys(receipt.keys, "formula")
        self.names_read.update(receipt.reads)
        return True

    def report(self) -> None:
        computed = Counter(self._tasks[key] for key in self._computed)
        reused = Counter(self._tasks.values()) - computed
        log.info("Computed %s; reused %s", _listed(computed), _listed(reused))


def _listed(counts: Counter[str]) -> str:
    parts = [f"{n} {noun}{'s' * (n > 1)}" for task, noun in _NOUNS.items() if (n := counts[task])]
    return ", ".join(parts) or "nothing"
