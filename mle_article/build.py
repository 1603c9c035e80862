"""The one way through a build, from top to bottom.

    check:    read the pages -> compute -> leave out what is hidden -> check
    Renderer: the articles, which the caller sets in its theme; and all our other files
              (meanwhile the workers finish the examples: `Site.pictures` waits for them)
    publish:  write what has changed

Each step asks the session's memo first, and so redoes only the pages whose inputs have changed.
Nothing reaches the site's folder before the last step.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from mle_article import output
from mle_article.computation import Computation
from mle_article.compute.project import Project
from mle_article.memo import Content, Lazy, Memo
from mle_article.reading import Reading, reading
from mle_article.records import Fault, Picture, Results, refuse_faults
from mle_article.session import Session
from mle_article.wiki.check.directory import Layout, directory
from mle_article.wiki.check.hiding import files_to_hide, without_hidden
from mle_article.wiki.check.links import dead_links, resolve
from mle_article.wiki.check.pages import falsehoods
from mle_article.wiki.check.places import Made
from mle_article.wiki.check.uses import Needs
from mle_article.wiki.handouts import Imprint, Luggage, luggage
from mle_article.wiki.page import Head, Page, Source
from mle_article.wiki.read import Dialect, read_page
from mle_article.wiki.render.inputs import CheckedPage, Site
from mle_article.wiki.site import computed_paths
from mle_article.wiki.tex.macros import Macro


@dataclass(frozen=True)
class Plan:
    """What a site is made from."""

    project: Project
    dialect: Dialect
    sources: Sequence[Source]
    others: Mapping[str, str]  # the URL of each file that is no page, by its path in the docs
    layout: Layout
    macros: Mapping[str, Macro]
    imprint: Imprint
    # The build adds each file that it turns out to depend on, whether it then succeeds or not.
    names_read: set[str] = field(default_factory=set)


def read(plan: Plan) -> list[Page]:
    return [read_page(source, plan.dialect) for source in plan.sources]


def check(plan: Plan, session: Session) -> tuple[Site, set[str]]:
    """The site, and the paths of all that must not be published.

    Raises Refusal, with every fault that any step found. If the only faults are found in finishing
    the examples, it is the site's `pictures` that raises it.
    """
    project, memo = plan.project, session.memo

    # Read, while the workers run the examples; then compute what the pages ask for.
    readings = Lazy(None, lambda: [reading(x, plan.dialect, memo) for x in plan.sources])
    computed = Computation(project, session.runner, memo, plan.macros)
    computed.run_examples(project.example_files(), meanwhile=lambda: readings.value)
    pages = [one for one in readings.value if not one.outline.hidden]
    computed.run_pages(pages)
    session.runner.report()
    faults = [fault for one in pages for fault in one.faults]
    plan.names_read.update(*(one.files for one in pages))
    if faults or computed.faults:  # a missing snippet or module may yet turn up, in any folder
        plan.names_read.update(project.name(folder) for folder, _ in project.folders())

    # Leave out what only hidden pages use. The settings may name a picture as the logo, say.
    needs: dict[Head, Needs] = {one.outline: one.needs for one in readings.value}
    results = without_hidden(computed.results, needs)
    hidden = {path for path in files_to_hide(needs, plan.others) if path not in plan.layout.text}
    others = {path: url for path, url in plan.others.items() if path not in hidden}
    hidden |= {page.path for page in needs if page.hidden}

    # Check.
    listed = memo.call("", directory, list(needs), others, hidden, _made(results), plan.layout)
    faults += listed.faults
    checked = {}
    for one in pages:
        path = one.outline.path
        links = memo.call(path, resolve, one.outline, one.needs.pointers, listed)
        carried = _luggage(one, computed, project.docs, others) if path in computed.data else None
        formulas = computed.checked[path]
        checked[path] = CheckedPage(one.outline, one.needs, links, one.page, formulas, carried)
        faults += _faults(checked[path], computed.results, memo)

    def finished() -> dict[str, Lazy[Picture]]:
        pictures = computed.finish()
        found = [*faults, *computed.faults]
        plan.names_read.update(session.runner.names_read, (fault.file for fault in found))
        refuse_faults(found)
        return {name: pictures[name] for name in results.figures}

    if faults or computed.faults:
        finished()

    in_order = [checked[topic.page.path] for topic in listed.topics.walk() if topic.page]
    site = Site(in_order, listed, results, cache(finished), computed.maths_font, plan.imprint)
    return site, hidden


def publish(files: Mapping[str, Content], folder: Path, memo: Memo) -> None:
    seen: output.Seen = memo.get("published", folder) or memo.put("published", folder, {})
    output.write(folder, files, remove_leftovers=True, seen=seen)


def _made(results: Results) -> Made:
    return Made(
        examples=tuple(results.examples),
        figures=frozenset(results.figures),
        downloads=frozenset(results.downloads),
        undrawn=frozenset(results.undrawn),
        files=tuple(computed_paths(results)),
    )


def _luggage(one: Reading, computed: Computation, docs: Path, others: Mapping[str, str]) -> Luggage:
    images = (pointer.written for pointer in one.needs.pointers if pointer.tag == "img")
    data = computed.data[one.outline.path]
    return luggage(one.outline, data, images, docs, computed.results.downloads, others)


def _faults(one: CheckedPage, results: Results, memo: Memo) -> Iterator[Fault]:
    """Only a clean bill is remembered, since a fault's wording may draw on the whole site."""
    if one.links.dead:
        yield from dead_links(one.page.value, one.links)
    path = one.outline.path
    slot, inputs = ("true", path), (one.formulas.stamp, results.stamps.get(path))
    if not memo.get(slot, inputs):
        found = list(falsehoods(one.page.value, one.formulas.value, results))
        memo.put(slot, inputs, not found)
        yield from found
