"""What a drill keeps off its page until it is asked for: its versions, and their evidence."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mle_article.wiki.check.drills import Drill, drills_on, ids_among
from mle_article.wiki.exercises import title_of
from mle_article.wiki.page import PLACEHOLDER, Page
from mle_article.wiki.render.body import Body
from mle_article.wiki.render.evidence.source import entries
from mle_article.wiki.render.evidence.values import KINDS
from mle_article.wiki.render.inline import Inline
from mle_article.wiki.render.inputs import Fillings
from mle_article.wiki.render.template import template
from mle_article.wiki.render.versions import (
    evidence_url,
    fillings_of,
    varying_displays,
    versions_path,
)
from mle_article.wiki.render.view_frame import View
from mle_article.wiki.spoilers import is_spoiler
from mle_article.wiki.tree import as_html
from mle_article.wiki.urls import root_of


@dataclass(frozen=True)
class DrillFiles:
    path: str
    versions: bytes  # a JSON list of what the box holds in each, as HTML
    evidence: View


def drill_files(page: Page, fillings: Fillings) -> Iterator[DrillFiles]:
    for drill in drills_on(page, fillings.values):
        box = drill.page.body
        each = (fillings_of(drill, index, fillings) for index in range(len(drill.versions)))
        html = [as_html(Body(page, one).inside(box)) for one in each]
        versions = json.dumps(html, ensure_ascii=False).encode()
        yield DrillFiles(versions_path(drill), versions, _evidence(drill, fillings))


def _evidence(drill: Drill, fillings: Fillings) -> View:
    """What the question shows is open. The rest might give the answer away: it is folded."""
    page, url = drill.page, evidence_url(drill)
    question = PLACEHOLDER.findall(page.body.text(without=is_spoiler))
    asked = set(ids_among(page.tokens[mark] for mark in question))
    wholes = {
        name: value.part_of or name for name, value in fillings.values.items() if value.versions
    }
    names = [name for name in drill.versions[0] if name in wholes]
    # An item needs no entry of its own if its data set has one.
    names = [name for name in names if wholes[name] == name or wholes[name] not in names]
    title = Inline(page, fillings).plain(title_of(page.body)) or page.title
    root = root_of(url)
    varying = varying_displays(drill, fillings)
    body = template(
        "drill.html",
        title=title,
        exercise=f"{root}{page.url}#{page.body.get('id')}",
        versions=drill.versions,
        asked=[name for name in names if name in asked],
        worked=[name for name in names if name not in asked],
        code=root + fillings.evidence[names[0]].removeprefix(page.root),
        kinds=KINDS,
        entries=entries(page, replace(fillings, formulas=varying)),
        formulas=varying,
        scopes=fillings.scopes,
        evidence={name: href.removeprefix(page.root) for name, href in fillings.evidence.items()},
        root=root,
    )
    about = f"The data and both routes for each version of “{title}”."
    return View(url, f"Evidence for “{title}”", about, body)
