"""A finished article: its own text, and below it any generated lists, backlinks and handouts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from markupsafe import Markup

from mle_article.wiki.answers import is_answer
from mle_article.wiki.exercises import is_exercise
from mle_article.wiki.page import Head, Heading, Page
from mle_article.wiki.render.body import Body
from mle_article.wiki.render.excerpts import Quote, description, quoted
from mle_article.wiki.render.handouts.citation import citation
from mle_article.wiki.render.inline import Inline
from mle_article.wiki.render.inputs import Fillings, Surroundings
from mle_article.wiki.render.link_image import LinkImage, link_image
from mle_article.wiki.render.template import template
from mle_article.wiki.spoilers import with_notes_folded
from mle_article.wiki.tree import Element, as_html


@dataclass(frozen=True)
class Text:
    """What a page says for itself, whatever links to it."""

    markdown: str
    description: str
    contents: tuple[Heading, ...]
    image: LinkImage | None
    quotes: Mapping[str, Quote]  # for the pages that it links to, by their paths
    blanks: Mapping[str, object]  # of the article's template


@dataclass(frozen=True)
class Article:
    head: Head
    text: Text
    html: str


def text(page: Page, fillings: Fillings) -> Text:
    inline = Inline(page, fillings)
    anchored, quotes = quoted(inline)
    nodes = Body(replace(anchored, body=with_notes_folded(anchored.body)), fillings).nodes()
    titles = (n for n, x in enumerate(nodes, start=1) if isinstance(x, Element) and x.tag == "h1")
    after_title = next(titles, 0)
    boxes = page.body.walk("div", "details")
    blanks = {
        "opening": as_html(nodes[:after_title]),
        "symbol": page.symbol and Markup(fillings.formulas[page.symbol].mathml),
        "rest": as_html(nodes[after_title:]),
        "source": fillings.source,
        "has_answers": any(is_answer(box) or is_exercise(box) for box in boxes),
        "formulas": Counter(x.standing(formula) for formula, x in fillings.formulas.items()),
    }
    contents = _filled(page.contents, inline)
    return Text(page.source, description(inline), contents, link_image(inline), quotes, blanks)


def article(page: Head, own: Text, around: Surroundings) -> Article:
    cited = citation(page.title, page.url, around.offers.imprint) if page.meta.article else ""
    html = template("article.html", page=page, citation=cited, **own.blanks, **vars(around))
    return Article(page, own, str(html))


def _filled(headings: Iterable[Heading], inline: Inline) -> tuple[Heading, ...]:
    return tuple(
        replace(one, text=inline.plain(one.text), children=_filled(one.children, inline))
        for one in headings
    )
