"""Worker processes, each a freshly spawned interpreter, fed through pipes by a thread apiece.

The standard library's pools will not do: they cannot say which job killed a worker, and their
workers outlive a build that is killed. Ours end as soon as their pipe closes.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field

from mle_article import PACKAGE
from mle_article.compute.jobs import WARM_UP, Job, Outcome
from mle_article.compute.project import Project
from mle_article.records import Fault

# Results must not depend on the hash seed, nor on how a BLAS splits a sum between threads.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}

Deliver = Callable[[Job, Outcome], None]


class Worker:
    """Starts at its first job, and again after a job has killed it."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._has_worked = False
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, batch: list[Job], deliver: Deliver) -> list[Job]:
        """Run a batch, and return what a crash left undone."""
        process = self._process = self._process or self._spawn()
        assert process.stdin and process.stdout
        self._has_worked = True
        with suppress(OSError):  # a dead worker shows when we read
            pickle.dump((self.project, batch), process.stdin)
            process.stdin.flush()
        for done, job in enumerate(batch, start=1):
            started = time.monotonic()
            try:
                outcome = pickle.load(process.stdout)
            except (EOFError, pickle.UnpicklingError):
                deliver(job, self._death(job, process.wait(), time.monotonic() - started))
                self.stop()
                return batch[done:]
            deliver(job, outcome)
        return []

    def stand_by(self) -> None:
        """Start afresh if need be, and import the libraries while no one is waiting."""
        if self._has_worked or not self._process:
            self.stop()
            self._process = self._spawn(WARM_UP)

    def stop(self) -> None:
        process, self._process = self._process, None
        self._has_worked = False
        if process:
            with suppress(OSError), process:
                process.kill()

    def _spawn(self, *options: str) -> subprocess.Popen[bytes]:
        path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "mle_article.compute.worker", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ENVIRONMENT, "PYTHONPATH": path},
        )

    def _death(self, job: Job, status: int, seconds: float) -> Outcome:
        limit = self.project.seconds_per_job
        noun = "example" if job.task == "finishing" else job.task
        cause = f"the worker crashed on this {noun} (exit status {status})"
        if seconds >= 0.9 * limit:  # the worker's timer starts a little before ours
            cause = f"this {noun} ran past the limit of {limit} seconds (seconds_per_job)"
        return Outcome(faults=(Fault(job.file, job.lines[0], cause),))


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
