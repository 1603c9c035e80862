"""Gathers the inputs of every article and file, and renders those whose inputs have changed.

Whatever goes through the memo is a function of its arguments alone. All else here runs in every
build, so it looks at no page's tree.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import TypeVar

from markupsafe import Markup

from mle_article.memo import Content, Lazy, Memo, together
from mle_article.records import Results
from mle_article.wiki.check.uses import Uses, uses
from mle_article.wiki.handouts import CHAPTER, Booklet
from mle_article.wiki.page import Head, Page
from mle_article.wiki.render import appendices, site_files
from mle_article.wiki.render.article import Article, article, text
from mle_article.wiki.render.evidence.totals import tally
from mle_article.wiki.render.evidence.usage import Usage, User, usages
from mle_article.wiki.render.exercise_index import Listed, listed_exercises
from mle_article.wiki.render.handouts.data_files import DataFiles
from mle_article.wiki.render.handouts.fragments import printed
from mle_article.wiki.render.handouts.printable import Look, printable_views
from mle_article.wiki.render.inline import Inline
from mle_article.wiki.render.inputs import Fillings, Mention, Offers, Site, Surroundings, fillings
from mle_article.wiki.render.search import SearchRecord, search_files, search_record

T = TypeVar("T")


class Renderer:
    def __init__(self, site: Site, memo: Memo) -> None:
        self._site, self._memo, self._directory = site, memo, site.directory
        self._filled = {one.outline.path: (one.page, fillings(site, one)) for one in site.pages}
        self._texts = self._of_each_page(text)
        paths = {path for booklet in site.directory.booklets for path in booklet.paths}
        read = {one.outline.path: one.luggage.paths for one in site.pages if one.luggage}
        files = {path: DataFiles(read.get(path, {}), site.imprint) for path in paths}
        self._printed = {x: memo.call(x, printed, *self._filled[x], files[x]) for x in paths}

    def articles(self) -> Iterator[Article]:
        backlinks, topics = self._backlinks(), self._directory.topics
        for topic in topics.walk():
            if page := topic.page:
                below = [] if topic is topics else [x.page for x in topic.children if x.page]
                children = tuple(
                    Mention(x.title, page.root + x.url, self._texts[x.path].description)
                    for x in below
                )
                around = Surroundings(
                    children, self._appendix(page), tuple(backlinks[page.path]), self._offers(page)
                )
                yield self._memo.call(page.path, article, page, self._texts[page.path], around)

    def files(self, frame: str, *, search: bool) -> dict[str, Content]:
        """All that is no article. `frame` is the theme's page for a view."""
        site, made = self._site, self._memo.files
        urls = {name: self._directory.addresses.of_example(name) for name in site.results.examples}
        with_wheel = any(one.needs.wheel for one in site.pages)
        files = made("", site_files.of_assets, site.maths_font, with_wheel)
        files |= made("", site_files.of_results, site.stamped_results, urls)
        files |= made("", site_files.of_short_addresses, self._directory.short_addresses)
        if search:
            files |= made("", search_files, list(self._of_each_page(_search_record).values()))
        for one in site.pages:
            path = one.outline.path
            files |= made(path, site_files.of_page, *self._filled[path], frame)
        for name, usage in self._usages().items():
            example = Lazy(site.results.stamps[name], partial(site.results.examples.get, name))
            files |= made(name, site_files.of_example, name, urls[name], example, usage, frame)
        look = self._memo.call("", Look.of, frame)
        for booklet in self._directory.booklets:
            pages, name = [self._printed[x] for x in booklet.paths], repr(booklet.urls)
            files |= made(name, printable_views, booklet, pages, site.imprint, look)
        return files | self._files_with_pictures()

    def _files_with_pictures(self) -> dict[str, Content]:
        """These come last, since they wait for the workers."""
        pictures, made = self._site.pictures(), self._memo.files
        files: dict[str, Content] = {}
        for name, picture in pictures.items():
            files |= made(name, site_files.of_figure, name, picture)
        for one in self._site.pages:
            path = one.outline.path
            if url := self._directory.notebooks.get(path):
                shown = together({name: pictures[name] for name in one.needs.figures})
                inputs = *self._filled[path], shown, one.luggage, self._site.imprint
                files |= made(path, site_files.of_notebook, url, *inputs)
        return files

    def _of_each_page(self, function: Callable[[Page, Fillings], T]) -> dict[str, T]:
        return {path: self._memo.call(path, function, *both) for path, both in self._filled.items()}

    def _backlinks(self) -> dict[str, list[Mention]]:
        outlines, found = self._directory.outlines, defaultdict(list)
        for path, own in self._texts.items():
            for target, quote in own.quotes.items():
                href = outlines[target].root + quote.url
                found[target].append(Mention(outlines[path].title, href, quote.words))
        return found

    def _appendix(self, page: Head) -> Markup:
        call, given = self._memo.call, (page.root, self._directory)
        match page.meta.appendix:
            case "verification":
                tallies = list(self._of_each_page(tally).values())
                results = self._site.stamped_results
                return call(page.path, appendices.verification, *given, tallies, results)
            case "exercises":
                return call(page.path, appendices.exercises, *given, self._of_each_page(_exercises))
            case "index":
                return call(page.path, appendices.index, *given)
            case "reading-order":
                return call(page.path, appendices.reading_order, *given)
        return Markup()

    def _offers(self, page: Head) -> Offers:
        """A topic's views are offered by its page; if it has none, by each of its articles."""
        views = self._views.get(page.path, {})
        notebook = self._directory.notebooks.get(page.path)
        printable = {kind: page.root + url for kind, url in views.items()}
        return Offers(printable, notebook and page.root + notebook, self._site.imprint)

    @cached_property
    def _views(self) -> dict[str, dict[str, str]]:
        """Those that each page offers, which are of the innermost topic that it is in."""
        offered = {}
        for booklet in sorted(self._directory.booklets, key=_largest_first):
            has_exercises = any(self._printed[path].exercises for path in booklet.paths)
            views = {k: url for k, url in booklet.urls.items() if has_exercises or k == CHAPTER}
            for path in booklet.paths:
                offered[path] = views if booklet.introduction in {path, None} else {}
        return offered

    def _usages(self) -> dict[str, Usage]:
        results, used = self._site.results, []
        for one in self._site.pages:
            whole = Lazy(one.formulas.stamp, lambda: results.whole)
            own = self._memo.call(one.outline.path, uses, one.page, whole)
            used.append((one.outline.title, one.outline.url, own))
        return self._memo.call("", _usages, self._site.stamped_results, used)


def _search_record(page: Page, filled: Fillings) -> SearchRecord | None:
    return search_record(Inline(page, filled))


def _exercises(page: Page, filled: Fillings) -> tuple[Listed, ...]:
    return listed_exercises(Inline(page, filled))


def _usages(results: Results, used: Sequence[tuple[str, str, Uses]]) -> dict[str, Usage]:
    return usages(results.examples, {User(title, url): own for title, url, own in used})


def _largest_first(booklet: Booklet) -> int:
    return -len(booklet.paths)
