"""The phrases by which readers ask for a page: they find it, and are never shown."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import served
from tests.browser.test_search import results, searching

PAGES = {
    "docs/stalls.md": """---
title: Stalled fits
search:
  asked:
    - my optimizer returns gibberish
    - quagga
---

A **stalled fit** has stopped early.
""",
    "docs/quagga.md": "# The plains quagga\n\nA quagga is a kind of zebra.\n",
    "docs/left-out.md": "---\nsearch: {exclude: true, asked: [gibberish]}\n---\nText.\n",
    "docs/unasked.md": "---\nsearch:\n  asked:\n---\nText.\n",
}


@pytest.fixture(scope="module")
def small(module_wiki):
    wiki = module_wiki
    for name, content in PAGES.items():
        wiki.write(name, content)
    wiki.build()
    return wiki


@pytest.fixture(scope="module")
def home(small):
    with served(small.site) as url:
        yield url


def test_they_find_the_page_but_not_before_one_on_the_subject(tab, home):
    wanted = {
        "gibberish": ["stalls/"],
        "optimiser returned gibberish": ["stalls/"],
        "quagga": ["quagga/", "stalls/"],
    }
    assert searching(tab(), home)(wanted) == wanted


def test_the_snippet_is_the_lead(tab, home):
    page = tab()
    page.goto(home + "?q=gibberish")
    expect(results(page)).to_contain_text(["A stalled fit has stopped early."])
    expect(results(page)).not_to_contain_text("gibberish")


def test_only_the_index_of_terms_and_the_source_hold_them(small):
    files = [x for x in small.site.rglob("*") if x.is_file() and b"gibberish" in x.read_bytes()]
    folders = {x.parent.relative_to(small.site).as_posix() for x in files}
    assert folders == {"search/terms", "source/stalls", "source/left-out"}


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("one phrase", "must be a list of phrases"),
        ("[fine, 404]", "not 404; put that phrase in quotes"),
        ("[error: no fit]", "put that phrase in quotes"),
    ],
)
def test_anything_but_a_list_of_text_is_refused(bare_wiki, asked, cause):
    (fault,) = bare_wiki.faults(f"---\nsearch:\n  asked: {asked}\n---\n")
    assert fault.startswith('docs/page.md:2: "asked" must')
    assert cause in fault
