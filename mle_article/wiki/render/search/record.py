"""All that one page gives to search, weighed and encoded without a look at any other page.

A term's weight is BM25's (Robertson and Zaragoza, 2009), field by field, less the factor for its
rarity. A field's length is set against a usual one and not the site's mean, which every edit moves.

Beside single words there are phrases, joined by "_" and marked at the end: "!" for the very words
of a name, "?" for those of a question that is a heading, and "$" for the terms of either, or
of a phrase that the page lists as `asked`, which counts as a heading does.
"""

from __future__ import annotations

import hashlib
import json
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from string import ascii_lowercase, digits

from mle_article.wiki.page import Page
from mle_article.wiki.render.inline import Inline
from mle_article.wiki.render.search.sections import Section, sections
from mle_article.wiki.render.search.words import SMALL_WORDS, terms, words

# The index is cut alphabetically, so that a word is in the same shard as its completions, and as
# most of its misspellings. Each shard starts at one of these.
SHARDS = (*digits, *(a + b for a in ascii_lowercase for b in ("", "h", "p")), "{")

SATURATION, LENGTH_EFFECT = 1.2, 0.75  # BM25's k1 and b, at their customary values
UNITS = 20  # to a weight of one. Whole numbers are short, and a small edit changes few of them.
MANUAL = 0.3  # what a page that is no article keeps of its weights
SUBJECT = 3 * UNITS  # more than all but constant mention in the text can give
WHOLE_NAME, WHOLE_HEADING = 6, 3  # for a query that has just the terms of one


@dataclass(frozen=True)
class Field:
    weight: float
    usual_length: int  # in terms

    def weights(self, found: Sequence[str]) -> dict[str, float]:
        length = len(found) / self.usual_length
        damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * length)
        most = self.weight * (SATURATION + 1)
        return {term: most * n / (n + damping) for term, n in Counter(found).items()}


TITLE = Field(0.4, 3)
NAMES = Field(0.7, 10)  # the title again, the synonyms and the tags
DESCRIPTION = Field(0.5, 12)
HEADINGS = Field(0.6, 30)  # less their lone symbols
TEXT = Field(1.5, 700)
ASKED = Field(1.2, 25)  # the words in which readers ask for the page, which are never shown
SECTION_HEADING, SECTION_TEXT = Field(1, 4), Field(1, 100)
# For two terms that stand together: in a name, or in a heading. In the text they were no help.
NAME_PAIR, HEADING_PAIR = 1, 0.5
# In choosing a section: what is kept by a term of the page's own names, which tells little about
# where to look, and by an exercise, which asks and does not explain.
OWN_NAME, EXERCISE = 0.3, 0.6


@dataclass(frozen=True)
class SearchRecord:
    id: str
    is_manual: bool
    key_words: str  # those of its names and headings, by which any misspelling is mended
    shards: tuple[bytes, ...]  # its entry in each: `"id term weight term weight",` or nothing
    snippets: bytes


def search_record(inline: Inline) -> SearchRecord | None:
    """None if the page asks to be left out."""
    page = inline.page
    settings = page.meta.for_theme.get("search") or {}
    if settings.get("exclude"):
        return None
    parts = sections(inline)
    names = [page.title, *page.meta.synonyms]
    asked = settings.get("asked") or ()
    headings = [part.heading for part in parts]
    texts = [terms(" ".join([part.text, *part.unshown])) for part in parts]

    scale = settings.get("boost", 1) * (1 if page.meta.article else MANUAL)
    weights = _in_units(_page_weights(page, parts, [*chain(*texts)], asked), scale)
    # The browser puts a page first for these, whatever the sums.
    weights |= {"_".join(words(name)) + "!": 1 for name in page.meta.synonyms}
    weights["_".join(words(page.title)) + "!"] = 2

    # A number would change with the pages before it, and mislead a browser that has old shards.
    name = hashlib.sha256(page.url.encode()).hexdigest()[:10]
    key_words = {word for word in words(" ".join(names + headings)) if word.isalpha()}
    shown = [
        _snippet(part, _section_weights(part, text, names, is_lead=part is parts[0]))
        for part, text in zip(parts, texts, strict=True)
    ]
    snippets = {"url": page.url, "title": page.title, "sections": shown}
    return SearchRecord(
        id=name,
        is_manual=not page.meta.article,
        key_words=" ".join(sorted(key_words - SMALL_WORDS)),
        shards=_sharded(name, weights),
        snippets=script(json.dumps(snippets, separators=(",", ":")).encode()),
    )


def script(data: bytes) -> bytes:
    """JSON, as a script that leaves it on the element that loaded it."""
    return b"document.currentScript.data=%b\n" % data


def _page_weights(
    page: Page, parts: Sequence[Section], text: Sequence[str], asked: Sequence[str]
) -> dict[str, float]:
    names = [page.title, *page.meta.synonyms]
    tags = page.meta.for_theme.get("tags")
    labels = [*names, *map(str, tags if isinstance(tags, list) else ())]
    headings = [part.heading for part in parts]
    return _added(
        TITLE.weights(terms(page.title)),
        NAMES.weights(terms(" ".join(labels))),
        DESCRIPTION.weights(terms(page.meta.description)),
        HEADINGS.weights([x for x in terms(" ".join(headings)) if len(x) > 1 or not x.isascii()]),
        TEXT.weights([*text, *terms(" ".join(labels + headings))]),
        ASKED.weights(terms(" ".join(asked))),
        dict.fromkeys(_pairs(map(terms, labels)), NAME_PAIR),
        dict.fromkeys(_pairs(map(terms, headings)), HEADING_PAIR),
        dict.fromkeys(_pairs(map(terms, asked)), HEADING_PAIR),
        dict.fromkeys(_initials(names), NAME_PAIR),
        dict.fromkeys(_wholes(names), WHOLE_NAME),
        dict.fromkeys(chain(*map(_whole_heading, parts)), WHOLE_HEADING),
        dict.fromkeys(_wholes(asked, least=2), WHOLE_HEADING),
    )


def _section_weights(
    section: Section, text: Sequence[str], names: Sequence[str], *, is_lead: bool
) -> dict[str, float]:
    own = {*terms(" ".join(names)), *_pairs(map(terms, names)), *_initials(names)}
    heading = terms(section.heading)
    weights = _added(
        SECTION_HEADING.weights(heading),
        SECTION_TEXT.weights(text),
        dict.fromkeys(_pairs([heading]), HEADING_PAIR),
    )
    if is_lead:
        return _added(
            weights, dict.fromkeys(sorted([*own, *_wholes(names)]), SECTION_HEADING.weight)
        )
    share = EXERCISE if section.is_exercise else 1
    weights = {x: weight * share * (OWN_NAME if x in own else 1) for x, weight in weights.items()}
    return weights | dict.fromkeys(_whole_heading(section), WHOLE_HEADING)


def _snippet(section: Section, weights: Mapping[str, float]) -> dict[str, str]:
    return {
        "anchor": section.anchor,
        "heading": section.heading,
        "text": section.text,
        "weights": " ".join(f"{term} {n}" for term, n in _in_units(weights).items()),
    }


def _pairs(runs: Iterable[Sequence[str]]) -> list[str]:
    """Run together, so that "log-likelihood" and "loglikelihood" find each other too."""
    return [a + b for run in runs for a, b in pairwise(run) if (a + b).isalpha()]


def _initials(names: Iterable[str]) -> tuple[str, ...]:
    """Students write CLT and SE, whether or not a page does."""
    initials = ("".join(term[0] for term in terms(name)) for name in names)
    return terms(" ".join(x for x in initials if len(x) > 1 and x.isalpha()))


def _wholes(phrases: Iterable[str], least: int = 1) -> list[str]:
    """Each phrase that has enough terms, as a single term."""
    return ["_".join(run) + "$" for run in map(terms, phrases) if len(run) >= least]


def _whole_heading(section: Section) -> list[str]:
    """With and without a label such as "Routine:". A short heading is a topic, and no name."""
    forms = (section.heading, section.heading.partition(": ")[2])
    wholes = _wholes(forms, least=2 if section.is_exercise else 3)
    if section.heading.endswith("?"):  # which may be all small words
        wholes.append("_".join(words(section.heading)) + "?")
    return wholes


def _added(*parts: Mapping[str, float]) -> dict[str, float]:
    total: dict[str, float] = defaultdict(float)
    for part in parts:
        for term, weight in part.items():
            total[term] += weight
    return total


def _in_units(weights: Mapping[str, float], scale: float = 1) -> dict[str, int]:
    return {term: max(round(weight * scale * UNITS), 1) for term, weight in weights.items()}


def _sharded(name: str, weights: Mapping[str, int]) -> tuple[bytes, ...]:
    entries: list[list[str]] = [[] for _ in SHARDS]
    for term in sorted(weights):
        entries[max(bisect_right(SHARDS, term) - 1, 0)].append(f"{term} {weights[term]}")
    return tuple(json.dumps(" ".join([name, *x])).encode() + b"," if x else b"" for x in entries)
