"""Our files that are not articles. Each function gives some, by their paths in the site.

`frame` is the theme's page for a view.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from mle_article import wheels
from mle_article.records import Example, Picture, Results
from mle_article.wiki.font import FONT_URL
from mle_article.wiki.handouts import Imprint, Luggage
from mle_article.wiki.page import Page
from mle_article.wiki.render.drills import drill_files
from mle_article.wiki.render.evidence.example import example_view
from mle_article.wiki.render.evidence.source import source_view
from mle_article.wiki.render.evidence.usage import Usage
from mle_article.wiki.render.evidence.values import joined, values_piece
from mle_article.wiki.render.handouts.notebook import notebook
from mle_article.wiki.render.inputs import Fillings
from mle_article.wiki.render.on_disk import ON_DISK_URL, on_disk_script
from mle_article.wiki.render.template import template
from mle_article.wiki.render.view_frame import View, framed
from mle_article.wiki.sections import ShortAddress
from mle_article.wiki.site import download_path, figure_path
from mle_article.wiki.urls import output_path, root_of

Files = Iterator[tuple[str, bytes]]


def of_page(page: Page, fillings: Fillings, frame: str) -> Files:
    yield _file(source_view(page, fillings), frame)
    for drill in drill_files(page, fillings):
        yield drill.path, drill.versions
        yield _file(drill.evidence, frame)


def of_notebook(
    url: str,
    page: Page,
    fillings: Fillings,
    figures: Mapping[str, Picture],
    luggage: Luggage,
    imprint: Imprint,
) -> Files:
    yield output_path(url), notebook(page, fillings, figures, luggage, imprint)


def of_figure(name: str, picture: Picture) -> Files:
    for ending, content in picture.items():
        yield figure_path(name, ending), content


def of_example(name: str, url: str, example: Example, usage: Usage, frame: str) -> Files:
    yield _file(example_view(name, url, example, usage), frame)


def of_results(results: Results, urls: Mapping[str, str]) -> Files:
    """`urls` has that of each example's evidence."""
    examples = sorted(results.examples.items())
    yield "values.json", joined(values_piece(urls[name], example) for name, example in examples)
    for name, content in results.downloads.items():
        yield download_path(name), content


def of_short_addresses(short_addresses: Mapping[str, ShortAddress]) -> Files:
    for url, short in short_addresses.items():
        redirect = template("redirect.html", short=short, target=root_of(url) + short.url)
        yield output_path(url), redirect.encode()


def of_assets(maths_font: bytes, with_wheel: bool) -> Files:
    yield FONT_URL, maths_font
    yield ON_DISK_URL, on_disk_script()
    if with_wheel:
        wheel = wheels.of_fitting()
        yield download_path(wheel.name), wheel.content


def _file(view: View, frame: str) -> tuple[str, bytes]:
    return output_path(view.url), framed(view, frame).encode()
