"""Runs the Python on one page as a reader would: top to bottom, in a folder with its data."""

from __future__ import annotations

import io
import sys
import traceback
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import replace
from decimal import localcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from mpmath import mp

from mle_article.compute.jobs import Job, Outcome
from mle_article.compute.project import Project
from mle_article.compute.seeds import seed_global_generators, seedless
from mle_article.compute.tasks import described
from mle_article.compute.tracing import traced
from mle_article.figures.formats import house_style, measured, settle, still
from mle_article.figures.lettering import lettering, refuse_literals, strings_in
from mle_article.records import Fault, FigureRecord, Listings, Picture

MOST_OUTPUT = 20_000  # characters from one listing
_FILENAME = "<listing>"


class OutputLimit(BaseException):
    """Not an `Exception`, which the listing's own handlers would catch."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_OUTPUT:
            raise OutputLimit(f"the listing prints more than {MOST_OUTPUT:,} characters")
        return super().write(text)


def run(project: Project, job: Job) -> Outcome:
    listings, data = job.arguments
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np}
    outputs, figures, pictures = [], {}, {}
    seed_global_generators()
    with TemporaryDirectory() as folder, chdir(folder), traced(project) as reads:
        for name, content in data:
            Path(name).write_bytes(content)
        # What a listing sets must not outlast it: the worker goes on to examples and formulas.
        with house_style(), np.printoptions(), np.errstate(), mp.workdps(15), localcontext():
            for first, (code, figure) in zip(job.lines, listings, strict=True):
                placed = "\n" * (first - 1) + code  # so that errors have the page's lines
                try:
                    if faults := seedless(placed, _FILENAME):
                        return Outcome(faults=tuple(replace(f, file=job.file) for f in faults))
                    outputs.append(_output(placed, namespace))
                    if figure:
                        figures[figure], pictures[figure] = _plot(code)
                    elif _open_plots():
                        raise ValueError('the listing plots: name its plot with figure="NAME"')
                except BaseException as error:
                    fault = Fault(job.file, _line(error) or first, described(error))
                    return Outcome(faults=(fault,))
                finally:
                    if _open_plots():
                        sys.modules["matplotlib.pyplot"].close("all")
    scratch = (project.name(folder), project.name(Path(folder).resolve()))
    lasting = {name: was for name, was in reads.items() if not name.startswith(scratch)}
    return Outcome(Listings(tuple(outputs), figures, pictures), reads=lasting)


def _output(code: str, namespace: dict[str, Any]) -> str:
    printed = _Printed()
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("default", RuntimeWarning)
        # A warning is real output too, less the path of the machine that built the site.
        warnings.showwarning = lambda message, category, *_: print(
            f"{category.__name__}: {message}"
        )
        exec(compile(code, _FILENAME, "exec", dont_inherit=True), namespace)
    return printed.getvalue().rstrip()


def _open_plots() -> list[Any]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []


def _plot(code: str) -> tuple[FigureRecord, Picture]:
    plots = _open_plots()
    if len(plots) != 1:
        raise ValueError(f"a listing with a figure must draw one pyplot figure, not {len(plots)}")
    refuse_literals(lettering(plots[0]), strings_in(code))
    settle(plots[0])
    return measured(plots[0]), still(plots[0]).files()


def _line(error: BaseException) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == _FILENAME:
        return error.lineno
    frames = traceback.extract_tb(error.__traceback__)
    return next((at.lineno for at in reversed(frames) if at.filename == _FILENAME), None)
