"""What workers hand to the site: plain data, so that reading it imports no numerical library."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path


@dataclass(frozen=True, order=True)
class Fault:
    """Something that must stop the build, worded as a compiler would."""

    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class Refusal(Exception):
    """A command cannot do as it was asked. The message is for the person who ran it."""


def refuse_faults(faults: Iterable[Fault]) -> None:
    """Stop, if there are any, with all of them in order."""
    if lines := [str(fault) for fault in sorted(set(faults))]:
        count = "1 fault" if len(lines) == 1 else f"{len(lines)} faults"
        raise Refusal("\n".join([f"{count}; nothing was published:", *lines]))


def split_id(identifier: str) -> tuple[str, str]:
    """The id of a value or a scope, as its example and its name there."""
    example, _, name = identifier.partition(".")
    return example, name


def example_of(identifier: str) -> str:
    return split_id(identifier)[0]


def relative_name(path: str | Path, root: Path) -> str:
    """A path as messages and the cache spell it: the same wherever the project is moved."""
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # on another drive
        return Path(path).as_posix()


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The tail of a fault that offers the nearest known name, or nothing if none is near."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(wrong.casefold(), by_folded, n=1, cutoff=0.7)
    return f'; did you mean "{by_folded[nearest[0]]}"?' if nearest else ""


Thing = tuple[str, str]  # "value", "figure", "scope" or "download", and its id or name


@dataclass(frozen=True)
class Excerpt:
    """The statement of an example that made a value, a figure or a scope."""

    first: int
    last: int


Place = tuple[str, int]  # a module among the examples, and which of its top-level statements


@dataclass(frozen=True)
class Statement:
    """A top-level statement of an example or a helper."""

    first: int
    lines: tuple[str, ...]  # as highlighted HTML
    names: tuple[str, ...]  # of what it defines or fills
    is_import: bool
    needs: tuple[Place, ...]  # those that bind the names that it uses
    changed_by: tuple[Place, ...]  # those that change them in place, as `steps.append(x)` does

    @property
    def span(self) -> range:
        return range(self.first, self.first + len(self.lines))


@dataclass(frozen=True)
class ValueRecord:
    kind: str
    value: float | str | list[float]
    text: str
    tex: str
    unrounded: str | None
    about: str
    evidence: tuple[tuple[str, str], ...]
    excerpt: Excerpt
    # An item of a data set, or a verdict, has its evidence under the value it belongs to.
    part_of: str | None = None
    versions: tuple[ValueRecord, ...] = ()  # in a drill, of which this is the first


@dataclass(frozen=True)
class SliderRecord:
    label: str
    stops: tuple[str, ...]
    start: int


@dataclass(frozen=True)
class Controls:
    """An explorable figure's sliders, and the numbers that it shows where they start."""

    sliders: tuple[SliderRecord, ...]
    readout: tuple[tuple[str, str], ...]


Picture = Mapping[str, bytes]  # a figure's files, by what follows its name
ENDINGS = (".png", ".pdf", ".svg", ".dark.svg")
FRAMES = ".json"  # the one more file of an explorable figure


@dataclass(frozen=True)
class FigureRecord:
    """All that a page needs to show a figure, which is known before its picture is."""

    width: int
    height: int
    png_size: tuple[int, int]
    controls: Controls | None = None
    about: str = ""
    excerpt: Excerpt = Excerpt(1, 1)

    @property
    def endings(self) -> tuple[str, ...]:
        return (*ENDINGS, FRAMES) if self.controls else ENDINGS


@dataclass(frozen=True)
class ScopeRecord:
    about: str
    excerpt: Excerpt


@dataclass(frozen=True)
class Download:
    content: bytes
    excerpt: Excerpt


@dataclass(frozen=True)
class Example:
    """All that one example module declares. Values and scopes are keyed by their full ids."""

    about: str
    code: tuple[str, ...]  # a line each, as highlighted HTML
    values: Mapping[str, ValueRecord]
    figures: Mapping[str, FigureRecord]
    scopes: Mapping[str, ScopeRecord]
    downloads: Mapping[str, Download]
    statements: Mapping[Place, Statement]  # its own, and all that they need from other modules
    is_whole: bool = True  # or else what only hidden pages use has been left out

    def things(self) -> dict[Thing, Excerpt]:
        """All that pages can use, with the statement that made each."""
        return {
            **{("value", k): v.excerpt for k, v in self.values.items() if not v.part_of},
            **{("figure", name): figure.excerpt for name, figure in self.figures.items()},
            **{("scope", name): scope.excerpt for name, scope in self.scopes.items()},
            **{("download", name): file.excerpt for name, file in self.downloads.items()},
        }


@dataclass(frozen=True)
class Listings:
    """What the Python on one page printed, a string per listing, and what it drew."""

    outputs: tuple[str, ...]
    figures: Mapping[str, FigureRecord]
    pictures: Mapping[str, Picture]


@dataclass(frozen=True)
class FormulaRecord:
    """The checker's verdict on one formula."""

    fault: str | None
    tested: int
    untested: int
    points: int
    spot_checked: bool
    trials: tuple[str, ...]
    loose_numerals: tuple[str, ...]


@dataclass
class Results:
    """Everything computed for one build. An example that failed is named in `failed` alone."""

    examples: dict[str, Example] = field(default_factory=dict)
    failed: set[str] = field(default_factory=set)
    values: dict[str, ValueRecord] = field(default_factory=dict)
    scopes: dict[str, ScopeRecord] = field(default_factory=dict)
    figures: dict[str, FigureRecord] = field(default_factory=dict)
    drawn_by: dict[str, str] = field(default_factory=dict)  # figure -> example, or page's path
    undrawn: set[str] = field(default_factory=set)  # files promised by code that then failed
    downloads: dict[str, bytes] = field(default_factory=dict)
    outputs: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by page's path
    # By example, or by the path of a page with listings: each differs whenever their results do.
    stamps: dict[str, object] = field(default_factory=dict)

    def add(self, name: str, example: Example) -> None:
        self.examples[name] = example
        self.values |= example.values
        self.scopes |= example.scopes
        self.figures |= example.figures
        self.drawn_by |= dict.fromkeys(example.figures, name)
        self.downloads |= {file: download.content for file, download in example.downloads.items()}

    def whole(self, name: str) -> str:
        """The id of a value, or of the data set or quotation that it is part of."""
        value = self.values.get(name)
        return (value and value.part_of) or name
