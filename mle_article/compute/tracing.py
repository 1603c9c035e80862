"""Finds out what a job depends on by watching what it opens, lists or looks for.

Authors' modules are always compiled from source: Python's bytecode cache trusts a file's time
and size, and would miss an edit that keeps both. That makes every import an open, too.
"""

from __future__ import annotations

import os
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, wraps
from importlib import import_module
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    SourceFileLoader,
)
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from mle_article import PACKAGE
from mle_article.compute.project import Project, digest, is_core

EXAMPLES = "mle_article.examples"

_LIBRARIES = tuple(
    os.path.realpath(folder) + os.sep
    for folder in (
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        *(entry for entry in sys.path if Path(entry).match("python3*.zip")),
        *(entry for entry in sys.path if any(Path(entry).glob("*.dist-info"))),
        *("/dev", "/proc", "/sys"),
    )
)
_READING = {"open", "os.listdir", "os.scandir", "sqlite3.connect"}
_STARTING_A_PROGRAM = {"os.exec", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"}


@dataclass
class _Trace:
    project: Project
    digests: dict[str, str] = field(default_factory=dict)  # by absolute path


_trace: _Trace | None = None
latest_reads: dict[str, str] = {}  # of the last trace, even if an error ended it
_loaded: set[str] = set()  # the authors' modules


@cache
def _compiled(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


class _Uncached(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        if fullname.partition(".")[0] != "mle_article" or fullname.startswith(EXAMPLES):
            _loaded.add(fullname)
        if fullname.startswith(EXAMPLES):  # as the package's own __init__.py does outside a worker
            import_module("mle_article.verify").use_full_precision()
        return _compiled(self.get_data(self.path), self.path)


class _Finder(FileFinder):
    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, name = fullname.rpartition(".")
        if package == EXAMPLES:  # an import that fails today may succeed tomorrow
            _note(Path(self.path, f"{name}.py"))
        return super().find_spec(fullname, target)


def is_authored(path: str) -> bool:
    """Whether a file is someone's own, rather than part of an installed library."""
    real = os.path.realpath(path) + os.sep
    return real.startswith(f"{PACKAGE}{os.sep}") or not real.startswith(_LIBRARIES)


def install() -> None:
    def finder(folder: str) -> FileFinder:
        if not (Path(folder).is_dir() and is_authored(folder)):
            raise ImportError
        return _Finder(folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), (_Uncached, [".py"]))

    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.clear()
    sys.addaudithook(_hear)
    # Python raises no audit event for these, which lie behind `exists` and its like.
    for name in ("stat", "lstat", "access"):
        setattr(os, name, _noting(getattr(os, name)))


@contextmanager
def traced(project: Project) -> Iterator[dict[str, str]]:
    """Run with none of the authors' modules loaded yet; yields the digests of all that is read."""
    global _trace, latest_reads
    _forget_authored_modules(project)
    reads = latest_reads = {}
    trace = _trace = _Trace(project)
    try:
        yield reads
    finally:
        _trace = None
        for path, was in trace.digests.items():
            reads[project.name(path) + ("/" if path.endswith("/") else "")] = was


def _forget_authored_modules(project: Project) -> None:
    while _loaded:
        sys.modules.pop(_loaded.pop(), None)
    package = sys.modules[EXAMPLES] = type(sys)(EXAMPLES)
    package.__path__ = [str(project.examples)]
    vars(sys.modules["mle_article"])["examples"] = package
    if str(project.root) not in sys.path:
        sys.path.append(str(project.root))


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if _trace and event in _STARTING_A_PROGRAM:
        with _paused() as trace:
            files = list(trace.project.files())
        for path in {*files, *(file.parent for file in files)}:  # it could read any of them
            _note(path)
    elif _trace and event in _READING:
        is_writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC)
        # Import lists whole folders, and a new example beside an old one changes nothing for it.
        is_import = event != "open" and "importlib" in sys._getframe(1).f_code.co_filename
        if not (is_writing or is_import):
            _note(arguments[0] or ".")


def _noting(look: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(look)
    def noted(path: Any, *arguments: Any, **options: Any) -> Any:
        _note(path, glance=True)
        return look(path, *arguments, **options)

    # The standard library asks these sets what each function can do.
    for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        if look in able:
            able.add(noted)
    return noted


def _note(target: Any, *, glance: bool = False) -> None:
    """A glance at a folder depends on its being there, and not on what it holds."""
    if _trace is None or isinstance(target, int):
        return
    with _paused() as trace:  # hashing opens the file too
        path = Path(os.fsdecode(target)).absolute()
        key = str(path)
        if glance and path.is_dir():
            if not path.is_relative_to(trace.project.root):
                return  # resolving any path glances at every folder above it
            key += "/"
        if key not in trace.digests and is_authored(str(path)) and not is_core(path):
            trace.digests[key] = digest(key)


@contextmanager
def _paused() -> Iterator[_Trace]:
    global _trace
    assert _trace
    trace, _trace = _trace, None
    try:
        yield trace
    finally:
        _trace = trace
