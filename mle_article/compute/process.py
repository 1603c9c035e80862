"""The build's end of a worker: a freshly spawned interpreter, which is fed through pipes.

The standard library's pools will not do: they cannot say which job killed a worker, and their
workers outlive a build that is killed. Ours end as soon as their pipe closes.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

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
