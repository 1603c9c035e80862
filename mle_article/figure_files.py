"""Writes figures by themselves, running no more of the site than they need."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path

from mle_article import build, output
from mle_article.computation import Computation
from mle_article.compute.source import declared_by
from mle_article.memo import Lazy, contents
from mle_article.reading import Reading, reading
from mle_article.records import ENDINGS, Refusal, refuse_faults, suggestion
from mle_article.session import Session

log = logging.getLogger(__name__)


def write_figures(plan: build.Plan, names: Sequence[str], folder: Path) -> None:
    """The named figures, or all."""
    examples = plan.project.example_files()
    drawers = {name: file for file in examples for name in declared_by(file, "figure")}
    is_declared = bool(names) and all(name in drawers for name in names)
    with Session().building(plan.project) as session:
        pages = Lazy(None, lambda: [reading(x, plan.dialect, session.memo) for x in plan.sources])
        computed = Computation(plan.project, session.runner, session.memo, plan.macros)
        if is_declared:
            computed.run_examples({drawers[name] for name in names})
        else:  # a name may be a listing's, or one that its example works out
            computed.run_examples(examples, meanwhile=lambda: pages.value)
            computed.run_listings([one for one in pages.value if _plots(one, names)])
        pictures = computed.finish()
        session.runner.report()
    refuse_faults(computed.faults)

    figures = computed.results.figures
    if unknown := [name for name in names if name not in figures]:
        plots = (name for one in pages.value for name in _plots(one, ()))
        known = sorted({*figures, *plots})
        causes = [f'no figure is called "{name}"{suggestion(name, known)}' for name in unknown]
        raise Refusal("\n".join([*causes, "The figures are:", *(f"  {name}" for name in known)]))
    wanted = sorted(set(names) or figures)
    files = {name + ending: pictures[name].value[ending] for name in wanted for ending in ENDINGS}
    output.write(folder, contents(files), remove_leftovers=False)
    for count, name in enumerate(wanted, start=1):
        log.info("[%d/%d] %s.png, .pdf, .svg", count, len(wanted), folder / name)


def _plots(one: Reading, among: Sequence[str]) -> list[str]:
    names = (figure for _, _, figure in one.needs.listings if figure)
    return [name for name in names if name in among or not among]
