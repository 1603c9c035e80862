"""Runs an example's code, once in a worker, for all the jobs that want what it made."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from mle_article.compute.project import Project
from mle_article.compute.seeds import saved_generators, seed_global_generators
from mle_article.compute.tasks import blame
from mle_article.compute.tracing import EXAMPLES, traced
from mle_article.figures.drawing import Drawing
from mle_article.figures.render import Rendering, render
from mle_article.formulas import Scope
from mle_article.records import Fault
from mle_article.verify import CsvFile, Value, use_full_precision
from mle_article.verify.flow import Flow, watched
from mle_article.verify.value import Disagreement, gathering_disagreements, noting_texts


@dataclass(frozen=True)
class Loaded:
    module: ModuleType
    faults: tuple[Fault, ...]
    reads: dict[str, str]
    flow: Flow
    texts_read: set[str]
    ids: dict[Value[Any], str]  # of its own values, and of those in the examples that it imports
    restore_generators: Callable[[], None]  # the global ones, to how it left them


@dataclass(frozen=True)
class Drawn:
    """An example's figures."""

    renderings: dict[str, Rendering]
    faults: tuple[Fault, ...]
    reads: dict[str, str]
    make_values: bool


@cache
def load(project: Project, name: str) -> Loaded:
    seed_global_generators()
    flow, texts = Flow(), set[str]()
    with (
        traced(project) as reads,
        gathering_disagreements() as disagreements,
        watched(flow),
        noting_texts(texts),
    ):
        module = import_module(f"{EXAMPLES}.{name}")
    faults = as_faults(project, disagreements)
    return Loaded(module, faults, reads, flow, texts, _ids(), saved_generators())


@cache
def drawn(project: Project, name: str) -> Drawn:
    loaded, renderings, faults = load(project, name), {}, []
    file = project.name(inspect.getfile(loaded.module))
    made_before = len(loaded.flow.routes)
    # The example may have been loaded long ago, for a formula.
    loaded.restore_generators()
    use_full_precision()
    with traced(project) as reads, watched(loaded.flow):
        for drawing, line in drawings(name, loaded.module):
            try:
                if drawing.name in renderings:
                    raise ValueError(f'two figures are called "{drawing.name}"')
                renderings[drawing.name] = render(drawing, loaded.texts_read)
            except Exception as error:
                faults.append(blame(project, error, file, line))
    return Drawn(renderings, tuple(faults), reads, len(loaded.flow.routes) > made_before)


def own_members(name: str, module: ModuleType) -> Iterator[tuple[str, Any, int]]:
    """What pages can use, each with its id and line. What is only imported is left to its maker."""
    for identifier, thing in _members(name, vars(module)):
        match thing:
            case Value() | CsvFile():
                file, line = thing.origin
            case Scope(function=function) | Drawing(draw=function):
                file, line = inspect.getfile(function), function.__code__.co_firstlineno
            case _:
                continue
        if file == module.__file__:
            yield identifier, thing, line


def drawings(name: str, module: ModuleType) -> list[tuple[Drawing, int]]:
    return [(one, line) for _, one, line in own_members(name, module) if isinstance(one, Drawing)]


def as_faults(project: Project, found: list[Disagreement]) -> tuple[Fault, ...]:
    return tuple(Fault(project.name(file), line, cause) for file, line, cause in found)


def _ids() -> dict[Value[Any], str]:
    """The id of each value in the examples that are loaded."""
    ids: dict[Value[Any], str] = {}
    for name in [name for name in sys.modules if name.startswith(f"{EXAMPLES}.")]:
        example = name.removeprefix(f"{EXAMPLES}.")
        if example.startswith("_") or "." in example:
            continue
        for identifier, thing, _ in own_members(example, sys.modules[name]):
            if isinstance(thing, Value):
                for one in thing, *thing.versions:
                    ids.setdefault(one, identifier)
                for key, part in thing.parts.items():
                    for one in part, *part.versions:
                        ids.setdefault(one, f"{identifier}.{key}")
    return ids


def _members(prefix: str, things: dict[Any, Any]) -> Iterator[tuple[str, Any]]:
    """Public variables by id, looking inside lists, tuples and dicts: `steps.0`, `aic.power`."""
    for key, thing in things.items():
        identifier = f"{prefix}.{key}"
        if str(key).startswith("_"):
            continue
        if isinstance(thing, dict):
            yield from _members(identifier, thing)
        elif isinstance(thing, list | tuple):
            yield from _members(identifier, dict(enumerate(thing)))
        else:
            yield identifier, thing
