"""The search box in Chromium: what it finds, what it loads, and how it is worked."""

import json
import random
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mle_article.wiki.page import PLACEHOLDER
from mle_article.wiki.render.search.words import terms
from tests.browser.conftest import served, tabs
from tests.projects import real_pages

QUESTIONS = json.loads((Path(__file__).parent / "data/questions.json").read_text("utf-8"))
PAGES = {
    "docs/coins.md": r"""---
title: Coins & <img src=x>
synonyms: [tossing]
---

A **coin** has two sides, and a mean of {{ sample.mean }}.

## Maximization by hand

The estimate is $\hat p=\frac kn$ {definition}, with $x^2$ and `<b>bold</b>` beside it.

## Exercises

!!! exercise "Routine: a bent penny"
    Find the chance.

<div class="admonition exercise" id="thumbtack">
<p class="admonition-title">Harder: a drawing pin</p>
<p>Find that too.</p>
</div>
""",
    "docs/manual.md": "---\narticle: false\n---\n# Zebra zebra guide\n\n## Zebra\n\nZebra zebra.\n",
    "docs/animals.md": "# Animals\n\nOne zebra. " + "Many other beasts live here. " * 200,
    "docs/boosted.md": "---\nsearch: {boost: 3}\n---\nAn okapi, among other things.\n",
    "docs/plain.md": "An okapi, an okapi.\n",
    **{f"docs/herd/{name}.md": "A gnu.\n" for name in "abcdefghijklmn"},
}
# Types each query, and waits for the list to hold its first three results, or all that there are.
ASK = """async (queries) => {
    const [input, list, status] = ["__input", "-result__list", "-result__meta"]
        .map((name) => document.querySelector(`.md-search${name}`));
    const isDone = () => list.ariaBusy === "false"
        && list.children.length >= Math.min(parseInt(status.textContent) || 0, 3);
    const found = [];
    let wake;
    new MutationObserver(() => wake?.()).observe(list, {attributes: true, childList: true});
    list.hidden = true; // which saves laying it out
    for (const query of queries) {
        input.value = query;
        input.dispatchEvent(new Event("input"));
        await null; // for the box to take it up
        while (!isDone()) await new Promise((go) => (wake = go));
        found.push([...list.querySelectorAll("li > a")].slice(0, 3).map((link) => link.href));
    }
    return found;
}"""


@pytest.fixture(scope="module")
def small(module_wiki):
    wiki = module_wiki
    for name, content in PAGES.items():
        wiki.write(name, content)
    wiki.configure("site_url: https://example.org/course/mle/\n")
    wiki.build()
    return wiki


@pytest.fixture(scope="module")
def home(small):
    with served(small.site) as url:
        yield url


def searching(page, address):
    """Opens the box. Gives a function from queries to the first three results of each."""
    page.goto(address + "?q=")
    page.wait_for_selector(".md-search-result__list[aria-busy=false]", state="attached")

    def first_three(queries):
        found = page.evaluate(ASK, list(queries))
        return {
            query: [href.removeprefix(address) for href in hrefs]
            for query, hrefs in zip(queries, found, strict=True)
        }

    return first_three


@pytest.fixture(scope="module")
def first_three(chromium, address):
    """On the real site, and in one tab, which fetches each part of the index only once."""
    with tabs(chromium) as tab:
        yield searching(tab(), address)


def missed(first_three, wanted, within=3):
    """The queries for which none of the wanted pages, given by path, is near enough the top."""
    urls = {one.path: one.url.removeprefix("./") for one in real_pages()}
    return {
        query: hrefs
        for query, hrefs in first_three(wanted).items()
        if not {urls[x] for x in wanted[query]} & {x.partition("#")[0] for x in hrefs[:within]}
    }


def box(page):
    return page.get_by_role("textbox", name="Search")


def results(page):
    return page.locator(".md-search-result__item > a")


@pytest.mark.parametrize("group", ["earlier", "tuning", "held out", "blind"])
def test_four_questions_in_five_find_their_page(first_three, group):
    failures = missed(first_three, QUESTIONS[group])
    assert len(failures) <= len(QUESTIONS[group]) / 5, failures


def test_every_title_and_synonym_puts_its_page_first(first_three):
    pages = [page for page in real_pages() if not page.hidden]
    names = {name: [page.path] for page in pages for name in (page.title, *page.meta.synonyms)}
    assert "MLE" in names
    assert missed(first_three, names, within=1) == {}


def test_a_question_that_is_a_heading_finds_its_page(first_three):
    headings = {}
    for page in (x for x in real_pages() if x.meta.article and not x.hidden):
        for text in (x.text(lambda y: y.tag == "a") for x in page.body.walk("h2")):
            if text.endswith("?") and not PLACEHOLDER.search(text):
                headings.setdefault(text, []).append(page.path)
    assert len(headings) > 20
    assert missed(first_three, headings) == {}


def test_slips_symbols_and_values_are_found(first_three):
    wanted = {
        "liklihood": ["concepts/likelihood-function.md"],
        "likel": ["concepts/likelihood-function.md"],
        "bernouli": ["background/bernoulli-distribution.md", "background/bernoulli-trial.md"],
        "wiebull": ["distributions/weibull.md"],
        "chi square": ["background/chi-squared-distribution.md"],
        "χ²": ["background/chi-squared-distribution.md"],
        "cramer rao": ["estimators/cramer-rao-bound.md"],
        "loglikelihood": ["concepts/log-likelihood.md"],
        "CLT": ["background/central-limit-theorem.md"],
        "0.000170674": ["maximum-likelihood-estimator.md"],
    }
    assert missed(first_three, wanted, within=1) == {}
    found = first_three(["theta", "θ", "maximisation", "maximization"])
    assert found["theta"] == found["θ"] != []
    assert found["maximisation"] == found["maximization"]
    assert "case-study/numerical-maximization/" in found["maximisation"]


def test_results_lead_to_the_best_place(tab, home):
    wanted = {
        "tossing": ["coins/"],
        "maximising": ["coins/#maximization-by-hand"],
        "2.33333": ["coins/"],
        "a drawing pin": ["coins/#thumbtack"],
        "zebra": ["animals/", "manual/"],
        "zebra zebra guide": ["manual/", "animals/"],
        "okapi": ["boosted/", "plain/"],
        "oka": ["boosted/", "plain/"],
        "oka ": [],  # only a word that is being typed is completed
        "ok": [],
        "constructor __proto__ ((": [],
    }
    found = searching(tab(), home)([*wanted, "bent penny"])
    assert found.pop("bent penny")[0].startswith("coins/#")
    assert found == wanted


def test_the_browser_finds_the_terms_that_python_does(tab, small, home):
    program = small.read("search/search.js").replace(
        "document.currentScript.data = {",
        "window.terms = (text) => words(text).filter((x) => !small.has(x)).map(stem); ({",
    )
    parts = [*"abcdeilmnorstuyz019 .,'’-_^éßθχϑΣ²ℓ𝜆İя漢한😀\u0302\u0304", "ing", "ation", "our"]
    draw = random.Random(0)
    texts = ["".join(draw.choices(parts, k=draw.randint(1, 12))) for _ in range(3000)]
    texts += [question for group in ("earlier", "tuning") for question in QUESTIONS[group]]
    page = tab()
    page.route("**/search.js", lambda route: route.fulfill(body=program.replace("enter };", "})")))
    page.goto(home)
    page.add_script_tag(url=home + "search/search.js")
    assert page.evaluate("texts => texts.map(terms)", texts) == [list(terms(x)) for x in texts]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_snippets_are_text_with_readable_maths(tab, home, scheme):
    page = tab(color_scheme=scheme)
    page.goto(home + "?q=estimate+beside")
    first = results(page).first
    expect(first).to_contain_text("is p̂ = k/n, with x² and <b>bold</b> beside it.")
    expect(first.locator("h1")).to_have_text("Coins & <img src=x>")
    expect(first.locator("mark")).to_have_text(["estimate", "beside"])
    page.wait_for_function("document.getAnimations().length === 0")
    assert Axe().run(page, ".md-search").violations_count == 0
    page.keyboard.press("Escape")
    expect(page).to_have_url(home)


def test_nothing_loads_until_the_box_is_used(tab, home):
    page, asked = tab(), []
    page.on("request", lambda sent: "search" in sent.url and asked.append(sent.url))
    page.goto(home, wait_until="networkidle")
    assert (asked, page.workers) == ([], [])
    box(page).fill("gnu")
    expect(results(page).nth(5)).to_be_attached()
    assert sum("/pages/" in url for url in asked) < 14
    for count in (12, 14):
        results(page).last.scroll_into_view_if_needed()
        expect(results(page).nth(count - 1)).to_be_attached()


def test_the_keyboard_is_enough(tab, home):
    page = tab()
    page.goto(home)
    page.keyboard.press("/")
    page.keyboard.type("okapi")
    expect(results(page)).to_have_count(2)
    for key, place in [("ArrowDown", 0), ("ArrowDown", 1), ("ArrowUp", 0)]:
        page.keyboard.press(key)
        expect(results(page).nth(place)).to_be_focused()
    page.keyboard.press("Backspace")
    expect(box(page)).to_have_value("okap")
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
        expect(page.locator("#__search")).not_to_be_checked()
        assert page.evaluate("!document.activeElement.closest('.md-search')")
        page.keyboard.press("s")
        expect(box(page)).to_be_focused()
    page.keyboard.type("tossing\n")  # before its results have come
    expect(page).to_have_url(home + "coins/")


def test_a_phone_opens_clears_and_closes_the_box(tab, home):
    page = tab(360, has_touch=True)
    page.goto(home + "coins/")
    page.locator(".md-header__button[for=__search]").tap()
    page.keyboard.type("okapi")
    expect(results(page)).to_have_count(2)
    page.get_by_role("button", name="Clear").tap()
    expect(results(page)).to_have_count(0)
    page.keyboard.type("hand")
    results(page).first.tap()
    expect(page).to_have_url(home + "coins/#maximization-by-hand")
    expect(page.locator("#__search")).not_to_be_checked()


@pytest.mark.parametrize("pattern", ["search.js", "terms/*", "pages/*"])
def test_a_failed_request_can_be_tried_again(tab, home, pattern):
    page = tab()
    page.route(f"**/search/{pattern}", lambda route: route.abort())
    page.goto(home + "?q=okapi", wait_until="networkidle")
    expect(page.get_by_role("status")).to_contain_text("Search did not load")
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(results(page)).to_have_count(2)
    page.problems[:] = [line for line in page.problems if "ERR_FAILED" not in line]


@pytest.mark.parametrize("place", ["no/such/page/", "evidence/sample/"])
def test_it_works_away_from_the_articles(tab, home, place):
    page = tab()
    page.goto(home + place)
    box(page).fill("tossing")
    expect(results(page).first).to_have_attribute("href", home + "coins/")
    page.problems[:] = [line for line in page.problems if "404" not in line]


def test_it_works_from_disk(chromium, wiki):
    wiki.edit("mkdocs.yml", "- search\n", "- search\n  - offline\n")
    wiki.build()
    with chromium.new_context() as context:
        page, asked = context.new_page(), []
        page.on("request", lambda sent: asked.append(sent.url))
        page.goto((wiki.site / "models/cramer-rao.html").as_uri())
        box(page).fill("naive maximum")
        results(page).first.click()
        expect(page).to_have_url(f"{wiki.site.as_uri()}/likelihood-function.html#naive-maximum")
    assert [url for url in asked if not url.startswith(("file:", "data:"))] == []
