"""Records what one example's variables hold: values, figures, scopes and CSV files."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from typing import Any

import numpy as np
from mpmath import mp

from mle_article.compute.jobs import Job, Outcome
from mle_article.compute.project import Project
from mle_article.compute.seeds import seedless
from mle_article.compute.statements import statements_for
from mle_article.compute.tasks.loading import drawn, load, own_members
from mle_article.compute.tracing import traced
from mle_article.figures.drawing import Drawing
from mle_article.formulas import Scope
from mle_article.highlight import highlighted_lines
from mle_article.records import (
    Download,
    Example,
    Excerpt,
    Place,
    ScopeRecord,
    Statement,
    ValueRecord,
)
from mle_article.verify import CsvFile, Unverified, Value
from mle_article.verify.value import PRECISION


def run(project: Project, job: Job) -> Outcome:
    (name,) = job.arguments
    if not re.fullmatch(r"\w+", name):
        raise Unverified("name an example with letters, digits and underscores alone")
    loaded, figures_drawn = load(project, name), drawn(project, name)
    file = inspect.getfile(loaded.module)
    source = decode_source(Path(file).read_bytes())
    with traced(project) as reads_to_show:
        statements = statements_for(name, project.examples)
    statement = partial(_excerpt, name, statements)
    values: dict[str, ValueRecord] = {}
    figures, scopes, downloads = {}, {}, {}
    for identifier, thing, line in own_members(name, loaded.module):
        excerpt = statement(line)
        match thing:
            case Value():
                values.update(_value_records(identifier, thing, excerpt, loaded.ids))
            case CsvFile():
                downloads[thing.name] = Download(thing.content, excerpt)
            case Scope():
                scopes[identifier] = ScopeRecord(thing.about, excerpt)
            case Drawing() if rendering := figures_drawn.renderings.get(thing.name):
                about = _summary(thing.draw)
                figures[thing.name] = replace(rendering.record, about=about, excerpt=excerpt)
    faults = (*loaded.faults, *seedless(source, project.name(file)), *figures_drawn.faults)
    code = highlighted_lines(source, "python")
    example = Example(_summary(loaded.module), code, values, figures, scopes, downloads, statements)
    return Outcome(example, faults, reads_to_show | figures_drawn.reads | loaded.reads)


def _value_records(
    identifier: str,
    value: Value[Any],
    excerpt: Excerpt,
    ids: dict[Value[Any], str],
    part_of: str | None = None,
) -> Iterator[tuple[str, ValueRecord]]:
    inputs = "; ".join(
        f"{ids.get(one, 'an unnamed value')} = {one.text} ({one.kind})" for one in value.inputs
    )
    yield (
        identifier,
        ValueRecord(
            kind=value.kind,
            value=np.asarray(value.value).tolist(),
            text=value.text,
            tex=value.printed.tex,
            unrounded=mp.nstr(value.exact, PRECISION) if isinstance(value.exact, mp.mpf) else None,
            about=value.about,
            evidence=(("Inputs", inputs), *value.evidence) if inputs else value.evidence,
            excerpt=excerpt,
            part_of=part_of,
            versions=tuple(
                next(_value_records(identifier, one, excerpt, ids, part_of))[1]
                for one in value.versions
            ),
        ),
    )
    for name, part in value.parts.items():
        yield from _value_records(f"{identifier}.{name}", part, excerpt, ids, identifier)


def _excerpt(example: str, statements: Mapping[Place, Statement], line: int) -> Excerpt:
    spans = (one.span for (module, _), one in statements.items() if module == example)
    return next(Excerpt(span[0], span[-1]) for span in spans if span[-1] >= line)


def _summary(thing: object) -> str:
    return " ".join((inspect.getdoc(thing) or "").split("\n\n")[0].split())
