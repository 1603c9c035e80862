"""Shares out batches of jobs among the workers, by a thread apiece."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from mle_article.compute.jobs import Job
from mle_article.compute.process import Deliver, Worker
from mle_article.compute.project import Project


@dataclass
class _Batch:
    jobs: list[Job]
    deliver: Deliver
    done: Future[None] = field(default_factory=Future)


class Pool:
    def __init__(self, project: Project) -> None:
        self._workers = [Worker(project) for _ in range(project.workers)]
        self._idle = list(self._workers)
        self._first_met_by: dict[str, Worker] = {}  # which holds the example of that batch
        self._waiting: list[dict[str, _Batch]] = []  # those of each call of `start`, by name
        self._threads = ThreadPoolExecutor(project.workers)
        self._turns: list[Future[None]] = []
        self._lock = threading.Condition()
        self._closed = self._is_awaited = False

    def start(self, jobs: Iterable[Job], deliver: Deliver) -> list[Future[None]]:
        """These go ahead of any that still wait, since the build has gone on without those."""
        grouped = defaultdict(list)
        for job in jobs:
            grouped[job.batch].append(job)
        batches = {name: _Batch(group, deliver) for name, group in grouped.items()}
        futures = [batch.done for batch in batches.values()]
        with self._lock:
            self._closed = False
            self._waiting.append(batches)
        self._turns += [self._threads.submit(self._take_a_turn) for _ in futures]
        return futures

    def wait_for(self, batches: list[Future[None]]) -> None:
        with self._lock:
            self._is_awaited = True
            self._lock.notify_all()
        try:
            for batch in batches:
                batch.result()
        finally:
            self._is_awaited = False

    def stand_by(self) -> None:
        """No worker serves two builds, so none can hold anything stale."""
        for worker in self._workers:
            worker.stand_by()

    def rest(self) -> None:
        """Give up whatever is left undone."""
        with self._lock:
            self._closed = True
            self._lock.notify_all()
        while not all(turn.done() for turn in self._turns):  # one may just be starting its worker
            with self._lock:
                for worker in set(self._workers).difference(self._idle):
                    worker.stop()
            wait(self._turns, timeout=0.05)
        self._turns, self._waiting, self._first_met_by = [], [], {}

    def close(self) -> None:
        self.rest()
        for worker in self._workers:
            worker.stop()

    def _take_a_turn(self) -> None:
        """There are as many threads as workers, so a thread always finds one idle."""
        with self._lock:
            self._lock.wait_for(self._has_a_core_to_spare)
            worker, batch = self._paired()
        try:
            while batch.jobs and not self._closed:
                batch.jobs = worker.run(batch.jobs, batch.deliver)
            batch.done.set_result(None)
        except BaseException as error:
            batch.done.set_exception(error)
        finally:
            with self._lock:
                self._idle.insert(0, worker)  # first, since the others may not have started
                self._lock.notify_all()

    def _has_a_core_to_spare(self) -> bool:
        """No one can share the work of the build's own process, so it keeps a core while busy."""
        return self._closed or self._is_awaited or len(self._idle) >= min(2, len(self._workers))

    def _paired(self) -> tuple[Worker, _Batch]:
        """A batch goes to the worker that first met it, unless another has nothing else to do."""
        batches = next(filter(None, reversed(self._waiting)))
        choices = ((name, self._first_met_by.get(name, self._idle[0])) for name in batches)
        last = next(reversed(batches)), self._idle[0]
        name, worker = next((pair for pair in choices if pair[1] in self._idle), last)
        self._idle.remove(worker)
        self._first_met_by.setdefault(name, worker)
        return worker, batches.pop(name)
