"""Turns formulas into jobs. A page whose verdicts still stand is not even typeset."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from mle_article.compute.jobs import Job, Outcome, Receipt, receipt
from mle_article.compute.runner import Runner
from mle_article.memo import Lazy, Memo, hashed
from mle_article.reading import Reading
from mle_article.records import Fault, Results, example_of
from mle_article.wiki.check.claims import typeset_page
from mle_article.wiki.check.typeset import Typeset
from mle_article.wiki.font import characters_for
from mle_article.wiki.page import Formula, Page
from mle_article.wiki.site import Checked
from mle_article.wiki.tex.macros import Macro


@dataclass(frozen=True)
class Tested:
    """What a later build needs to know of a page's formulas, if they have not changed."""

    receipt: Receipt
    characters: str  # for the font
    verdicts: str  # a hash of them


@dataclass(frozen=True)
class _Due:
    """A page whose formulas await their verdicts."""

    reading: Reading
    typeset: Mapping[Formula, Typeset]
    characters: str
    is_whole: bool  # all of them could be typeset


class FormulaJobs:
    """Run `jobs`, and `take` their outcomes. Then `checked` and `faults` are complete."""

    def __init__(
        self,
        pages: Sequence[Reading],
        results: Results,
        macros: Mapping[str, Macro],
        runner: Runner,
        memo: Memo,
    ) -> None:
        self.jobs: dict[object, Job] = {}
        self.checked: dict[str, Lazy[dict[Formula, Checked]]] = {}  # by the page's path
        self.faults: list[Fault] = []
        self._results, self._macros, self._runner, self._memo = results, macros, runner, memo
        self._due: list[_Due] = []
        used = {characters_for(()), *map(self._prepare, pages)}
        self.characters = "".join(sorted({*"".join(used)}))  # that the maths font must hold

    def take(self, outcomes: Mapping[object, Outcome]) -> None:
        for due in self._due:
            one, own = due.reading, [outcomes[formula] for formula in due.typeset]
            faults = [one.placed(fault) for outcome in own for fault in outcome.faults]
            self.faults += faults
            jobs = [self.jobs[formula] for formula in due.typeset]
            verdicts = hashed("".join(outcome.stamp for outcome in own).encode())
            tested = Tested(receipt(jobs, own), due.characters, verdicts)
            self._add_checked(one, tested, partial(_with_verdicts, due.typeset, outcomes))
            if due.is_whole and not faults:
                self._memo.put(("tested", one.outline.path), self._premises(one), tested)

    def _prepare(self, one: Reading) -> str:
        """Returns the characters of its formulas."""
        tested: Tested | None = self._memo.get(("tested", one.outline.path), self._premises(one))
        if tested and self._runner.honours(tested.receipt):
            self._add_checked(one, tested, partial(self._checked_again, one.page))
            return tested.characters
        typeset, faults = typeset_page(one.page.value, self._results, self._macros)
        characters = characters_for(formula.shown.mathml for formula in typeset.values())
        self._due.append(_Due(one, typeset, characters, is_whole=not faults))
        self.jobs |= _formula_jobs(one.page.value, typeset)
        self.faults += faults
        return characters

    def _premises(self, one: Reading) -> tuple[object, ...]:
        """All that typesetting a page depends on."""
        stamps = self._results.stamps
        return one.page.stamp, self._macros, [stamps.get(name) for name in one.needs.examples]

    def _add_checked(
        self, one: Reading, tested: Tested, make: Callable[[], dict[Formula, Checked]]
    ) -> None:
        self.checked[one.outline.path] = Lazy((self._premises(one), tested.verdicts), make)

    def _checked_again(self, page: Lazy[Page]) -> dict[Formula, Checked]:
        typeset, _ = typeset_page(page.value, self._results, self._macros)
        return _with_verdicts(typeset, self._runner.run(_formula_jobs(page.value, typeset)))


def _formula_jobs(page: Page, typeset: Mapping[Formula, Typeset]) -> dict[object, Job]:
    return {formula: _formula_job(page, formula, one) for formula, one in typeset.items()}


def _formula_job(page: Page, formula: Formula, typeset: Typeset) -> Job:
    """Keyed by what the formula says, never by where it stands."""
    batch = example_of(formula.scope) if formula.scope else page.file
    tag = (formula.scope, formula.ranges, bool(formula.stated), formula.by_default, formula.varying)
    arguments = (typeset.mathml, typeset.unrounded, *tag, *typeset.versions)
    return Job("formula", arguments, batch, page.file, (formula.line,))


def _with_verdicts(
    typeset: Mapping[Formula, Typeset], outcomes: Mapping[object, Outcome]
) -> dict[Formula, Checked]:
    return {
        formula: Checked(**vars(one.shown), verdict=outcomes[formula].result)
        for formula, one in typeset.items()
        if outcomes[formula].result
    }
