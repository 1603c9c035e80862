"""What `mkdocs serve` needs from us: which files to watch, and a page that shows the faults."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.exceptions import Abort

from mle_article import PACKAGE
from mle_article.compute.project import Project
from mle_article.memo import Content, contents
from mle_article.output import signature
from mle_article.wiki.render.template import template

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = logging.getLogger(__name__)

FAULTS = ".faults.html"
BELL = ".bell"
SECONDS_BETWEEN_LOOKS = 0.2
SECONDS_TO_SETTLE = 0.01  # MkDocs polls, and so hears of all that one save changed at once


def unwatched_site(faults: str) -> dict[str, Content]:
    """With --no-livereload there is no `Preview`, but MkDocs shows this page at every address."""
    page = template("faults.html", lines=faults.splitlines(), is_watching=False)
    return contents({"404.html": page.encode()})


class Preview:
    """MkDocs makes a browser wait for as long as the build fails. We show it why instead."""

    def __init__(self, server: LiveReloadServer, faults: str | None) -> None:
        self._server, self._build = server, server.builder
        self._lookout = _Lookout(server)
        self._building = threading.Lock()
        self._show(faults)
        server.builder, server.build_delay = self._rebuild, SECONDS_TO_SETTLE
        server.set_app(self._respond)

    def watch(self, project: Project, names_read: set[str]) -> None:
        """The package, the examples, and all that they turned out to read."""
        wholes = [folder for folder in (PACKAGE, project.docs, project.examples) if folder.exists()]
        for folder in wholes:
            self._server.watch(str(folder))
        paths = ((project.root / name).resolve() for name in names_read if not name.endswith("/"))
        self._lookout.follow(path for path in paths if not any(map(path.is_relative_to, wholes)))

    def _rebuild(self) -> None:
        with self._building:
            try:
                self._build()
            except Abort as error:  # MkDocs has printed the cause, which is the error before it
                self._show(str(error.__context__ or error.message))
            except Exception as error:  # such as a slip in mkdocs.yml, or in a template
                log.error("%s", error)
                self._show(str(error))
            else:
                self._show(None)

    def _show(self, faults: str | None) -> None:
        if faults:
            page = template("faults.html", lines=faults.splitlines(), is_watching=True)
            Path(self._server.root, FAULTS).write_text(page, encoding="utf-8")
        self._is_faulty = bool(faults)

    def _respond(self, request: dict[str, Any], start: Callable[..., Any]) -> Iterable[bytes]:
        if request["PATH_INFO"].endswith(("/", ".html")):
            with self._building:
                if self._is_faulty:
                    request["PATH_INFO"] = self._server.mount_path + FAULTS
        return self._server.serve_request(request, start)


class _Lookout:
    """Watches single files and folders, and asks for a build by touching a file of its own.

    MkDocs cannot watch what is not there yet, and loses sight for good of what is briefly missing.
    """

    def __init__(self, server: LiveReloadServer) -> None:
        self._states: dict[Path, object] = {}
        self._bell = Path(server.root, BELL)
        self._bell.touch()
        server.watch(str(self._bell))
        threading.Thread(target=self._keep_looking, daemon=True).start()

    def follow(self, paths: Iterable[Path]) -> None:
        """These, and no others."""
        known = self._states
        self._states = {path: known[path] if path in known else _state(path) for path in paths}

    def _keep_looking(self) -> None:
        while self._bell.exists():  # the server removes its folder when it stops
            states = self._states
            now = {path: _state(path) for path in states}
            if now != states:
                states.update(now)
                with suppress(OSError):
                    self._bell.touch()
            time.sleep(SECONDS_BETWEEN_LOOKS)


def _state(path: Path) -> object:
    with suppress(OSError):
        return signature(path.stat())
    return None
