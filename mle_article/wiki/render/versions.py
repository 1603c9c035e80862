"""What fills a drill's box in each of its versions, and where its files are published."""

from __future__ import annotations

import posixpath
from dataclasses import replace
from urllib.parse import quote

from mle_article.wiki.check.drills import Drill
from mle_article.wiki.page import Formula
from mle_article.wiki.render.inline import anchor_of
from mle_article.wiki.render.inputs import Fillings
from mle_article.wiki.site import Checked


def versions_path(drill: Drill) -> str:
    return f"drills/{_stem(drill)}.json"


def evidence_url(drill: Drill) -> str:
    return quote(f"evidence/drills/{_stem(drill)}.html")


def fillings_of(drill: Drill, index: int, fillings: Fillings) -> Fillings:
    values, formulas, evidence = drill.versions[index], {}, {}
    view = drill.page.root + evidence_url(drill)
    for formula in drill.page.all(Formula):
        checked = fillings.formulas[formula]
        shown = vars(checked.versions[index]) if checked.versions else {}
        formulas[formula] = replace(checked, **shown)
    for name, value in values.items():
        if fillings.values[name].versions:
            entry = value.part_of if value.part_of in values else name
            evidence[name] = f"{view}#{index + 1}.{entry}"
    # The first version's verdicts are the page's own, which its source shows with their trials.
    verdicts = {
        formula: f"{view}#{index + 1}.{anchor_of(drill.page, formula)}"
        for formula in (varying_displays(drill, fillings) if index else ())
    }
    evidence = {**fillings.evidence, **evidence}
    return replace(fillings, values=values, formulas=formulas, evidence=evidence, verdicts=verdicts)


def varying_displays(drill: Drill, fillings: Fillings) -> dict[Formula, Checked]:
    """Those with values in them, which have a verdict in each version."""
    displays = {x: fillings.formulas[x] for x in drill.page.all(Formula) if x.display}
    return {formula: checked for formula, checked in displays.items() if checked.versions}


def _stem(drill: Drill) -> str:
    page = posixpath.splitext(drill.page.path)[0]
    return f"{page}/{quote(drill.page.body.get('id'), safe='')}"
