"""Runs the jobs that a site needs, in order, and turns their outcomes into results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from mle_article.compute.jobs import Job, Outcome
from mle_article.compute.project import Project
from mle_article.compute.runner import Runner
from mle_article.compute.source import declared_by
from mle_article.formula_jobs import FormulaJobs
from mle_article.memo import Lazy, Memo
from mle_article.reading import Reading
from mle_article.records import Example, Fault, Picture, Results
from mle_article.wiki.handouts import listing_data
from mle_article.wiki.page import Formula
from mle_article.wiki.site import Checked
from mle_article.wiki.tex.macros import Macro

# Its values could be from one version, and its pictures and the search for leaks from another.
_SAVED_MEANWHILE = "this file was saved while the build was reading it; build again"


class Computation:
    """Examples are run first, since listings need their data, and formulas their values.

    The workers finish the examples whenever they have nothing else to do. Until `finish` has
    waited for that, `faults` is not complete.
    """

    def __init__(
        self, project: Project, runner: Runner, memo: Memo, macros: Mapping[str, Macro]
    ) -> None:
        self.results = Results()
        self.checked: dict[str, Lazy[dict[Formula, Checked]]] = {}  # by the page's path
        self.data: dict[str, dict[str, bytes]] = {}  # likewise, the files that its listings name
        self.maths_font = b""
        self.faults: list[Fault] = []
        self._pictures: dict[str, Lazy[Picture]] = {}
        self._project, self._runner, self._memo, self._macros = project, runner, memo, macros

    def run_examples(
        self, files: Iterable[Path], meanwhile: Callable[[], object] = lambda: None
    ) -> None:
        # The longest go first, so that no worker is left alone with one at the end.
        files = sorted(files, key=lambda file: -file.stat().st_size)
        folder = self._project.name(self._project.examples)
        jobs = {x.stem: Job("example", (x.stem,), x.stem, f"{folder}/{x.name}") for x in files}
        collect = self._runner.start(jobs)
        meanwhile()
        self._examples = outcomes = collect()
        self._finishing = self._runner.start(
            {k: replace(job, task="finishing") for k, job in jobs.items() if outcomes[k].result}
        )
        for name, outcome in sorted(outcomes.items()):
            self.faults += outcome.faults
            self.results.stamps[name] = outcome.stamp
            if outcome.faults:
                file = self._project.examples / f"{name}.py"
                self.results.undrawn.update(declared_by(file, "figure"))
                self.results.undrawn.update(declared_by(file, "csv_file"))
            if outcome.result is None:
                self.results.failed.add(name)
            else:
                self._add_example(jobs[name].file, name, outcome.result)

    def finish(self) -> dict[str, Lazy[Picture]]:
        """Wait for the workers. Gives the picture of each figure."""
        for name, outcome in self._finishing().items():
            self.faults += outcome.faults
            # What was not there at first, the example did without, or made for itself.
            before = {file: was for file, was in self._examples[name].reads.items() if was}
            saved = [file for file, now in outcome.reads.items() if before.get(file, now) != now]
            self.faults += (Fault(file, 1, _SAVED_MEANWHILE) for file in saved)
            self._add_pictures(outcome.result or {}, outcome.stamp)
        return self._pictures

    def run_listings(self, pages: Sequence[Reading]) -> None:
        self._run_listings(pages, {})

    def run_pages(self, pages: Sequence[Reading]) -> None:
        """Their listings, formulas and font go in one run, to keep every worker busy."""
        formulas = FormulaJobs(pages, self.results, self._macros, self._runner, self._memo)
        font = Job("font", (formulas.characters,), "the maths font", self._project.settings.name)
        outcomes = self._run_listings(pages, {"font": font, **formulas.jobs})
        self.maths_font = outcomes["font"].result
        formulas.take(outcomes)
        self.checked = formulas.checked
        self.faults += (*outcomes["font"].faults, *formulas.faults)

    def _run_listings(
        self, pages: Sequence[Reading], others: Mapping[object, Job]
    ) -> dict[object, Outcome]:
        jobs: dict[object, Job] = {
            one.outline.path: job for one in pages if (job := self._listing_job(one))
        }
        outcomes = self._runner.run({**jobs, **others})
        for one in pages:
            if outcome := outcomes.get(one.outline.path):
                self._add_listings(one, outcome)
        return outcomes

    def _add_example(self, file: str, name: str, example: Example) -> None:
        for figure, record in example.figures.items():
            if cause := self._rival(figure):
                self.faults.append(Fault(file, record.excerpt.first, cause))
        for csv, download in example.downloads.items():
            if self.results.downloads.get(csv, download.content) != download.content:
                cause = f'another example also writes "{csv}"'
                self.faults.append(Fault(file, download.excerpt.first, cause))
        self.results.add(name, example)

    def _add_listings(self, one: Reading, outcome: Outcome) -> None:
        path, listings = one.outline.path, outcome.result
        self.faults += map(one.placed, outcome.faults)
        self.results.stamps[path] = outcome.stamp
        plots = {figure: line for line, _, figure in one.needs.listings if figure}
        if listings is None:
            self.results.undrawn.update(plots)
            return
        self.results.outputs[path] = listings.outputs
        self._add_pictures(listings.pictures, outcome.stamp)
        for name, record in listings.figures.items():
            if cause := self._rival(name):
                self.faults.append(one.page.value.fault(plots[name], cause))
            self.results.figures[name], self.results.drawn_by[name] = record, path

    def _add_pictures(self, pictures: Mapping[str, Picture], stamp: str) -> None:
        self._pictures |= {name: Lazy(stamp, partial(dict, x)) for name, x in pictures.items()}

    def _rival(self, figure: str) -> str | None:
        other = self.results.drawn_by.get(figure)
        return other and f'{other} already draws a figure called "{figure}"'

    def _listing_job(self, one: Reading) -> Job | None:
        page, listings = one.outline, one.needs.listings
        code = "\n".join(text for _, text, _ in listings)
        # If its data are missing, the reason is reported already.
        if not listings or any(x.endswith(".csv") and x in code for x in self.results.undrawn):
            return None
        named = listing_data(page, code, self._project.docs, self.results.downloads)
        # Its notebook lists them in this order, which the memo's comparison of dicts would miss.
        data = self.data[page.path] = dict(sorted(named.items()))
        arguments = (tuple((text, figure) for _, text, figure in listings), tuple(data.items()))
        lines = tuple(line for line, _, _ in listings)
        return Job("listing", arguments, f"listings of {page.file}", page.file, lines)
