"""All that a page takes from the rest of the site. Its HTML is a function of the page and these."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from markupsafe import Markup

from mle_article import wheels
from mle_article.memo import Lazy
from mle_article.records import FigureRecord, Picture, Results, ScopeRecord, ValueRecord
from mle_article.wiki.check.directory import Directory
from mle_article.wiki.check.links import Links
from mle_article.wiki.check.outline import Outline
from mle_article.wiki.check.uses import Needs
from mle_article.wiki.handouts import Imprint, Luggage
from mle_article.wiki.page import Code, Formula, Head, Lookup, Page
from mle_article.wiki.site import Checked


@dataclass(frozen=True)
class Fillings:
    """What goes into a page's placeholders. Each URL is as the page must write it."""

    hrefs: Mapping[str, str]  # by the address as it stands in the tree
    linked: Mapping[str, str]  # likewise, the path of each page that is linked to
    formulas: Mapping[Formula, Checked]
    values: Mapping[str, ValueRecord]
    figures: Mapping[str, FigureRecord]
    scopes: Mapping[str, ScopeRecord]
    outputs: Mapping[Code, str]
    evidence: Mapping[str, str]  # the URL for each value, figure and scope
    source: str  # the URL of the page's source, with the verdicts on its formulas
    wheel: tuple[str, str] | None  # the URL of the fitting functions, and what to tell pip
    verdicts: Mapping[Formula, str] = field(default_factory=dict)  # URLs of any not in the source


@dataclass(frozen=True)
class Mention:
    """Another page, and some words from it."""

    title: str
    href: str
    words: str


@dataclass(frozen=True)
class Offers:
    """What a page hands out."""

    printable: Mapping[str, str]  # the URL of each kind of view
    notebook: str | None
    imprint: Imprint  # for citing it


@dataclass(frozen=True)
class Surroundings:
    """What is set below a page's own text."""

    children: tuple[Mention, ...]
    appendix: Markup
    backlinks: tuple[Mention, ...]
    offers: Offers


@dataclass(frozen=True)
class CheckedPage:
    outline: Outline
    needs: Needs
    links: Links
    page: Lazy[Page]
    formulas: Lazy[dict[Formula, Checked]]  # whose stamp covers the examples that the page names
    luggage: Luggage | None  # if it has a notebook


@dataclass(frozen=True)
class Site:
    """Everything that is known once the whole has been computed and checked."""

    pages: Sequence[CheckedPage]  # those that are published, in reading order
    directory: Directory
    results: Results
    pictures: Callable[[], Mapping[str, Lazy[Picture]]]  # waits for the workers; raises Refusal
    maths_font: bytes
    imprint: Imprint

    @cached_property
    def stamped_results(self) -> Lazy[Results]:
        return Lazy(self.results.stamps, lambda: self.results)


def fillings(site: Site, one: CheckedPage) -> Lazy[Fillings]:
    """Whatever `filled` takes from the site must be in the stamp."""
    page, results, addresses = one.outline, site.results, site.directory.addresses
    figures = {name: page.root + _evidence_of_figure(site, name) for name in one.needs.figures}
    drawers = [page.path, *(results.drawn_by[name] for name in figures)]
    wheel = _wheel(site.imprint, page) if one.needs.wheel else None

    def filled() -> Fillings:
        formulas = one.formulas.value
        ids = [lookup.id for lookup in one.page.value.all(Lookup)]
        ids += [name for checked in formulas.values() for name in checked.values]
        scopes = [formula.scope for formula in formulas if formula.scope]
        listings = [code for code in one.page.value.all(Code) if code.runs]
        evidence = {x: page.root + addresses.of_evidence(results.whole(x)) for x in (*ids, *scopes)}
        return Fillings(
            hrefs=one.links.hrefs,
            linked=one.links.targets,
            formulas=formulas,
            values={name: results.values[name] for name in ids},
            figures={name: results.figures[name] for name in figures},
            scopes={name: results.scopes[name] for name in scopes},
            outputs=dict(zip(listings, results.outputs.get(page.path, ()), strict=True)),
            evidence=evidence | figures,
            source=page.root + addresses.of_source(page),
            wheel=wheel,
        )

    stamps = [results.stamps.get(drawer) for drawer in drawers]
    return Lazy((one.formulas.stamp, one.links, figures, stamps, addresses.folders, wheel), filled)


def _evidence_of_figure(site: Site, name: str) -> str:
    """An example's evidence page or, for a listing's plot, the listing itself."""
    drawer = site.results.drawn_by[name]
    if drawer in site.results.examples:
        return f"{site.directory.addresses.of_example(drawer)}#{name}"
    return f"{site.directory.outlines[drawer].url}#listing-{name}"


def _wheel(imprint: Imprint, page: Head) -> tuple[str, str]:
    name = wheels.fitting_name()
    return f"{page.root}downloads/{name}", imprint.address(f"downloads/{name}") or name
