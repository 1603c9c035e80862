"""What one build hands on to the next: in the cache's two files or, under `serve`, in memory."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from mle_article import PACKAGE, sealed
from mle_article.compute.cache import Cache, fingerprint, pickled
from mle_article.compute.pool import Pool
from mle_article.compute.project import Project, digests_of_package
from mle_article.compute.runner import Runner
from mle_article.memo import Memo

# Or Python sweeps all that a build made as it exits, which adds a third to a small edit.
atexit.register(gc.freeze)


class Session:
    """Call `begin` and `end` around each build."""

    runner: Runner
    memo: Memo

    def __init__(self, *, serving: bool = False) -> None:
        self._serving, self._is_building, self._is_frozen = serving, False, False
        self._premises: tuple[Project, str, str] | None = None
        self._pool: Pool | None = None
        self._outcomes: dict[Any, Any] = {}
        self._slots: dict[Any, Any] = {}
        self._saver = ThreadPoolExecutor(1)

    def begin(self, project: Project) -> None:
        # A build makes many objects that last; by default Python keeps stopping to sweep them.
        gc.set_threshold(100_000)
        # Threads feed the workers while we read and render, and by default wait 5 ms for each turn.
        sys.setswitchinterval(0.0005)
        for_jobs = fingerprint(project)
        for_pages = for_jobs + repr(digests_of_package(lambda part: part == PACKAGE / "wiki"))
        if not self._pool or self._premises != (project, for_jobs, for_pages):
            self.stop_workers()
            self._saver.submit(int).result()  # an earlier build may still be saving
            self._premises, self._pool = (project, for_jobs, for_pages), Pool(project)
            self._outcomes = sealed.load(project.cache / "outcomes", for_jobs)
            self._slots = sealed.load(project.cache / "pages", for_pages)
        self._cache = Cache(project, self._outcomes)
        self.runner, self.memo = Runner(self._cache, self._pool), Memo(self._slots)
        self._is_building = True

    def end(self, *, whole_site: bool) -> None:
        """If the build went through the whole site, all that it did not use is dropped."""
        if not (self._is_building and self._premises and self._pool):
            return
        self._is_building = False
        self._pool.rest()
        project, for_jobs, for_pages = self._premises
        before, grew = len(self._outcomes), self._cache.grew
        outcomes = self._outcomes = self._cache.outcomes(prune=whole_site)
        self._slots = self.memo.slots(prune=whole_site)

        def save() -> None:
            if grew and fingerprint(project) != for_jobs:
                self._premises = None  # a sealed file was edited: whose results are these?
                return
            if grew or len(outcomes) != before:
                sealed.save(project.cache / "outcomes", for_jobs, pickled(outcomes))
            # A server's pages are for its own address, and its code may be older than the files.
            if not self._serving:
                sealed.save(project.cache / "pages", for_pages, self._slots)

        if self._serving:
            self._pool.stand_by()
            if not self._is_frozen:  # or else some later save waits while it all is swept
                gc.freeze()
                self._is_frozen = True
            self._saver.submit(save)
        else:
            self.stop_workers()
            save()

    @contextmanager
    def building(self, project: Project) -> Iterator[Session]:
        """For work on a part of the site."""
        self.begin(project)
        try:
            yield self
        finally:
            self.end(whole_site=False)

    def stop_workers(self) -> None:
        if self._pool:
            self._pool.close()
