"""Tests one formula, against its scope if it has one."""

from dataclasses import fields

from mle_article.compute.jobs import Job, Outcome
from mle_article.compute.project import Project
from mle_article.compute.tasks.page_scope import scope_of
from mle_article.compute.tracing import traced
from mle_article.formulas import check
from mle_article.formulas.versions import of_versions
from mle_article.records import FormulaRecord, split_id


def run(project: Project, job: Job) -> Outcome:
    mathml, values, scope_id, ranges, stated, by_default, varying, *others = job.arguments
    scope, reads_to_load = scope_of(ranges) if ranges else None, {}
    if scope_id:
        # Imported late: a formula of plain numbers should not wait for NumPy and matplotlib.
        from mle_article.compute.tasks.loading import load

        example, name = split_id(scope_id)
        loaded = load(project, example)
        scope, reads_to_load = getattr(loaded.module, name), loaded.reads
    with traced(project) as reads:
        verdict = of_versions(
            check(
                claim,
                values=dict(unrounded),
                scope=scope,
                stated=stated,
                by_default=by_default,
                varying=varying,
            )
            for claim, unrounded in [(mathml, values), *others]
        )
    # A scope may remember what it read, for the formulas that follow.
    reads_to_load |= reads
    record = FormulaRecord(*(getattr(verdict, field.name) for field in fields(FormulaRecord)))
    return Outcome(record, reads=dict(reads_to_load))
