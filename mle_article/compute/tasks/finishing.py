"""The work on an example that no page need wait for: its pictures, and the search for leaks."""

from __future__ import annotations

import io
import sys
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from importlib import import_module
from importlib.util import decode_source
from typing import Any
from unittest.mock import patch

from mle_article.compute.jobs import Job, Outcome
from mle_article.compute.project import Project
from mle_article.compute.seeds import seed_global_generators
from mle_article.compute.tasks import blame
from mle_article.compute.tasks.loading import as_faults, drawings, drawn, load
from mle_article.compute.tracing import EXAMPLES, traced
from mle_article.figures.render import rehearse
from mle_article.records import Fault
from mle_article.verify.flow import current_flow
from mle_article.verify.leaks import leaks


def run(project: Project, job: Job) -> Outcome:
    (name,) = job.arguments
    loaded, figures = load(project, name), drawn(project, name)
    pictures, faults = {}, []
    with traced(project) as reads:
        for drawing, line in drawings(name, loaded.module):
            try:
                # Taken out, since a worker that kept every figure would grow large.
                if rendering := figures.renderings.pop(drawing.name, None):
                    pictures[drawing.name] = rendering.files
            except Exception as error:
                faults.append(blame(project, error, job.file, line))
    faults += (*figures.faults, *_leaks(project, name))
    return Outcome(pictures, tuple(faults), reads | figures.reads | loaded.reads)


def _leaks(project: Project, name: str) -> tuple[Fault, ...]:
    def run_again() -> None:
        seed_global_generators()
        with traced(project), _fits_in_the_flow(), redirect_stdout(io.StringIO()):
            module = import_module(f"{EXAMPLES}.{name}")
            for drawing, _ in drawings(name, module) if drawn(project, name).make_values else ():
                rehearse(drawing)

    loaded = load(project, name)
    files = (project.root / read for read in loaded.reads if read.endswith(".py"))
    source = "\n".join(decode_source(file.read_bytes()) for file in files if file.is_file())
    return as_faults(project, leaks(loaded.flow, source, run_again))


def _fits_in_the_flow() -> AbstractContextManager[object]:
    """Treat a fit's numbers like any `.value`. Counts cannot be nudged, but their fit can."""
    fitting = sys.modules.get("mle_article.fitting")  # slow to import, and not every site does
    if fitting is None:
        return nullcontext()
    make = fitting.Fit.__init__

    def make_in_the_flow(fit: Any, *arguments: Any, **options: Any) -> None:
        make(fit, *arguments, **options)
        for field in "estimates", "standard_errors":
            numbers = getattr(fit, field)
            seen = {name: current_flow().result(float(one)) for name, one in numbers.items()}
            object.__setattr__(fit, field, type(numbers)(seen))

    return patch.object(fitting.Fit, "__init__", make_in_the_flow)
