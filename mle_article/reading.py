"""Reads each page that has changed. Of the others, the last build knows all that is needed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from mle_article.memo import Lazy, Memo, hashed
from mle_article.records import Fault
from mle_article.wiki.check.outline import Outline, outline
from mle_article.wiki.check.uses import Needs, needs
from mle_article.wiki.page import Page, Source
from mle_article.wiki.read import Dialect, read_page


@dataclass(frozen=True)
class Summary:
    outline: Outline
    needs: Needs
    faults: tuple[Fault, ...]
    files: frozenset[str]  # its own, and those of its snippets


@dataclass(frozen=True)
class Reading(Summary):
    page: Lazy[Page]

    def placed(self, fault: Fault) -> Fault:
        """Workers count a page's lines with its snippets in place."""
        is_here = fault.file == self.outline.file
        return self.page.value.fault(fault.line, fault.cause) if is_here else fault


def reading(source: Source, dialect: Dialect, memo: Memo) -> Reading:
    stamp = source.file, source.url, source.left_out, hashed(source.content), dialect.stamp(source)
    page = Lazy(stamp, partial(read_page, source, dialect))
    return Reading(**vars(memo.call(source.path, _summary, page)), page=page)


def _summary(page: Page) -> Summary:
    files = frozenset(file for file, _ in page.origins)
    return Summary(outline(page), needs(page), tuple(page.faults), files)
