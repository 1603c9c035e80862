"""Where a site's parts are, and which of its files a job could read without our seeing it."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mle_article import PACKAGE
from mle_article.output import hash_of_file, manifest
from mle_article.records import relative_name

_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_MADE_BY_TOOLS = {"__pycache__", "node_modules"}
_READ_BY_PYTHON_ALONE = (".md", ".css", ".js")


@dataclass(frozen=True)
class Project:
    """Where a site's parts are, and how its jobs are run."""

    settings: Path  # mkdocs.yml
    docs: Path
    examples: Path
    cache: Path
    workers: int
    seconds_per_job: int

    @property
    def root(self) -> Path:
        return self.settings.parent

    def name(self, path: str | Path) -> str:
        return relative_name(path, self.root)

    def example_files(self) -> list[Path]:
        """A module whose name starts with an underscore is a helper, and no example."""
        return sorted(self.examples.glob("[!_.]*.py"))

    def sealed(self) -> dict[str, str]:
        """The digest of each file that C code might open unseen, by its name.

        Pages, styles, scripts, settings and Python are read by Python, where it is seen. But a
        module's being there is sealed, since an import that failed may now succeed; among the
        examples that is traced.
        """
        sealed = {}
        for folder, names in self.folders():
            for name in names:
                if name.endswith(".py"):
                    if folder != self.examples:
                        sealed[self.name(folder / name)] = ""
                elif not name.lower().endswith(_READ_BY_PYTHON_ALONE):
                    path = folder / name
                    if path != self.settings and not _is_log(path):
                        sealed[self.name(path)] = digest(str(path))
        return sealed

    def files(self) -> Iterator[Path]:
        """The authors' own files: not hidden ones, environments, our package or our output."""
        paths = (folder / name for folder, names in self.folders() for name in names)
        return (path for path in paths if not _is_log(path))

    def folders(self) -> Iterator[tuple[Path, list[str]]]:
        """Each of the authors' own, with the names of their files in it."""
        seen = {self.cache.resolve(), PACKAGE}
        for top in (self.root, self.docs, self.examples):
            for parent, folders, names in os.walk(top, followlinks=True):
                real = Path(parent).resolve()
                if real in seen or _ENVIRONMENT_MARKS & {*folders, *names}:
                    folders.clear()
                    continue
                seen.add(real)
                written = {name.partition("/")[0] for name in manifest(real)}
                folders[:] = sorted(x for x in folders if _is_authors(x) and x not in written)
                yield Path(parent), [x for x in names if _is_authors(x) and x not in written]


def _is_authors(name: str) -> bool:
    """Editors keep their own files under names such as .page.md.swp, #page.md# and page.md~."""
    return not (name.startswith((".", "#")) or name.endswith("~") or name in _MADE_BY_TOOLS)


def _is_log(path: Path) -> bool:
    """Whether this build's messages are being written to the file."""
    with suppress(OSError):
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    return False


def is_core(path: Path) -> bool:
    """Whether a file is in the part of our package that the cache hashes as one."""
    apart = ("examples", "wiki", "bundled")
    return path.is_relative_to(PACKAGE) and not any(path.is_relative_to(PACKAGE / x) for x in apart)


def digests_of_package(is_wanted: Callable[[Path], bool]) -> list[tuple[str, str]]:
    """Of each file in some of the modules and folders at the top of our package."""
    paths = []
    for part in filter(is_wanted, PACKAGE.iterdir()):
        if part.is_file():
            paths.append(str(part))
        for parent, _, names in os.walk(part):
            if not parent.endswith("__pycache__"):
                paths += [parent + os.sep + name for name in names]
    return [(path.removeprefix(str(PACKAGE)), digest(path)) for path in sorted(paths)]


def digest(path: str) -> str:
    """A hash of a file's bytes or a folder's names; empty if there is nothing to read.

    A path that ends in a slash asks only whether the folder is there.
    """
    if path.endswith("/"):
        return "a folder" if os.path.isdir(path) else ""
    with suppress(OSError):
        if os.path.isfile(path):
            return hash_of_file(path)
        names = set(os.listdir(path)) - {"__pycache__"}
        return hashlib.sha256(repr(sorted(names)).encode()).hexdigest()
    return ""
