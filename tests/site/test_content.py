"""The real site says what it should, and keeps its house rules."""

import json
import re
import shutil
import subprocess
import sys
from functools import cache
from html import unescape
from os.path import normpath
from pathlib import Path

import pytest

from mle_article.wiki.names import Names, folded, other_numbers
from mle_article.wiki.page import Code, Link
from mle_article.wiki.tree import CODE, HEADINGS
from tests.projects import ROOT, environment, real_pages, text

pytestmark = pytest.mark.usefixtures("our_pages")

# Closed forms for the main article; for the case study, an independent 30-digit refit of the
# data in Myung (2003).
EXPECTED = {
    "gaussian_mean.likelihood_ratio": "0.135335",
    "gaussian_mean.peak_likelihood": "0.000170674",
    "gaussian_mean.peak_likelihood_16": "8.48538 × 10⁻¹⁶",
    "gaussian_mean.log_peak": "−8.6758",
    "gaussian_mean.log_peak_16": "−34.7030",
    "forgetting.power_w1": "0.953123",
    "forgetting.power_w2": "0.497933",
    "forgetting.power_r2": "0.887549",
    "forgetting.exponential_w1": "1.07011",
    "forgetting.exponential_w2": "0.130826",
    "forgetting.exponential_r2": "0.963479",
}
# Names that are also everyday words, which a search of the text cannot tell from the term.
EVERYDAY = {"mean", "sum", "score", "separation", "summation", "expectation"}
GRADES = ("Routine: ", "Harder: ", "Exam: ", "Lab: ")
# Between them, these read a download, plot, use pandas and SciPy, and call our fitting functions.
PASTED = ["real-data/fit-your-own-data.md", "computing/python-and-r.md", "inference/bootstrap.md"]
SHARDS = 4


@pytest.fixture(scope="module")
def names():
    return Names(real_pages())


@pytest.fixture(scope="module")
def articles():
    pages = (page for page in real_pages() if page.meta.article and not page.hidden)
    return [x for x in pages if not x.path.startswith("reference/") and "index" not in x.path]


@pytest.fixture(scope="module")
def values(real_site):
    return json.loads((real_site / "values.json").read_text("utf-8"))["values"]


def test_known_results(values):
    assert {name: values[name]["text"] for name in EXPECTED} == EXPECTED


def test_every_value_says_what_it_is(values):
    assert [name for name, value in values.items() if not value["about"]] == []


def test_one_figure_of_myungs_table_does_not_reproduce(values):
    verdicts = {
        values[name.removesuffix(".verdict")]["text"]: value["text"]
        for name, value in values.items()
        if name.endswith(".verdict") and "Myung" in value["evidence"]["Source"]
    }
    assert len(verdicts) >= 16
    assert [printed for printed, verdict in verdicts.items() if verdict != "reproduces"] == [
        "0.886"
    ]


def test_most_displayed_claims_are_tested(real_site):
    summary = text((real_site / "reference/verification/index.html").read_text("utf-8"))
    claims, tested = re.search(r"Of the (\d+) displays .*? tests (\d+)", summary).groups()
    assert int(tested) >= 0.95 * int(claims)


@pytest.mark.sweep
def test_a_sample_of_slips_is_caught(real_site):
    script = [sys.executable, ROOT / "scripts/mutate_formulas.py", "--sample", "120"]
    done = subprocess.run(script, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert sum(map(int, re.findall(r"found false: (\d+)", done.stdout))) > 100


def test_no_page_is_an_orphan(articles, names):
    linked = {
        names.find(link.term)
        for page in real_pages()
        if not page.hidden
        for link in page.all(Link)
        if link.term and names.find(link.term) is not page
    }
    assert [page.path for page in articles if page not in linked] == []


def unlinked_first_mentions(page, articles, names):
    forms = {
        form: target
        for target in articles
        for name in map(folded, [target.title, *target.meta.synonyms])
        for form in [name, *other_numbers(name)]
        if name not in EVERYDAY
    }
    forms["maximum likelihood"] = page  # the site's subject, and no mention of "likelihood"
    longest_first = re.compile(rf"\b(?:{'|'.join(sorted(forms, key=len, reverse=True))})\b")
    seen = {page}
    for piece in prose_and_links(page, page.body):
        if isinstance(piece, Link):
            seen.add(names.find(piece.term) if piece.term else page)
            continue
        for clause in re.split(r"[.,;:?\U000f0000-\U000fffff]", piece):
            for mention in longest_first.findall(folded(clause)):
                if forms[mention] not in seen:
                    seen.add(forms[mention])
                    yield mention


def prose_and_links(page, element):
    """Headings, titles, code and citations hold no links."""
    if link := page.tokens.get(element.get("href")):
        yield link
    elif element.tag not in {*HEADINGS, *CODE, "a", "cite", "summary"}:
        for child in () if element.has_class("admonition-title") else element.children:
            yield from [child] if isinstance(child, str) else prose_and_links(page, child)


def test_the_first_mention_of_a_term_links_to_it(articles, names):
    found = {page.path: list(unlinked_first_mentions(page, articles, names)) for page in articles}
    assert {path: terms for path, terms in found.items() if terms} == {}


def exercises_in(page):
    return [box for box in page.body.walk("div") if box.has_class("exercise")]


def test_every_article_outside_the_background_has_two_exercises(articles):
    counts = {page.path: len(exercises_in(page)) for page in articles}
    too_few = [path for path, count in counts.items() if count < 2]
    assert [path for path in too_few if not path.startswith("background/")] == []


def test_every_exercise_is_graded_and_has_one_folded_solution(articles):
    exercises = [
        (page.path, box.content[0].text(), box) for page in articles for box in exercises_in(page)
    ]
    assert len(exercises) >= 150
    assert [(path, title) for path, title, _ in exercises if not title.startswith(GRADES)] == []
    assert [
        (path, title)
        for path, title, box in exercises
        if sum(folded_box.has_class("solution") for folded_box in box.walk("details")) != 1
    ] == []


def paste_the_listings(page, real_site, folder):
    for download in filter(Path.is_file, (real_site / "downloads").iterdir()):
        shutil.copy(download, folder)
    program = "\n".join(code.text for code in page.all(Code) if code.runs)
    assert program
    done = subprocess.run(
        [sys.executable, "-c", program],
        cwd=folder,
        env=environment(MPLBACKEND="agg"),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, (page.path, done.stderr)
    html = (real_site / page.url / "index.html").read_text("utf-8")
    shown = unescape(" ".join(re.findall(r"(?s)<samp>(.*?)</samp>", html)))
    missing = [line for line in done.stdout.splitlines() if line.strip() not in shown]
    assert missing == [], page.path


@pytest.mark.parametrize("path", PASTED)
def test_a_reader_can_paste_the_listings(articles, real_site, tmp_path, path):
    (page,) = (page for page in articles if page.path == path)
    paste_the_listings(page, real_site, tmp_path)


@pytest.mark.sweep
@pytest.mark.parametrize("shard", range(SHARDS))
def test_a_reader_can_paste_those_of_every_page(articles, real_site, tmp_path_factory, shard):
    pages = [page for page in articles if any(code.runs for code in page.all(Code))]
    for page in pages[shard::SHARDS]:
        paste_the_listings(page, real_site, tmp_path_factory.mktemp("pasted"))


def test_every_address_in_every_file_leads_somewhere(real_site):
    """Read from the finished files, so that it covers the generated pages too."""
    html = {file: file.read_text("utf-8") for file in real_site.rglob("*.html")}
    ids = {file: set(re.findall(r' id="([^"]*)"', content)) for file, content in html.items()}
    dead = set()

    @cache  # most links are the navigation's
    def file_at(path):
        target = Path(path)
        target = target / "index.html" if target.is_dir() else target
        return target if target.is_file() else None

    for file, content in html.items():
        markup = re.sub(r'(?s)<pre class="source">.*?</pre>|<code.*?</code>', "", content)
        for address in set(re.findall(r' (?:href|src|data-frames)="([^"]*)"', markup)):
            if re.match("[a-z]+:", address):
                continue
            path, _, anchor = address.partition("#")
            base = real_site if path.startswith("/") else file.parent
            path = normpath(f"{base}/{path.removeprefix('/course/mle/')}") if path else file
            target = file_at(path)
            if not target or (anchor and anchor not in ids[target]):
                dead.add((file.relative_to(real_site).as_posix(), address))
    assert dead == set()


def test_each_page_is_described_and_in_the_sitemap(articles, real_site):
    sitemap = (real_site / "sitemap.xml").read_text("utf-8")
    descriptions = set()
    for page in articles:
        html = (real_site / page.url / "index.html").read_text("utf-8")
        descriptions.add(re.search(r'<meta name="description" content="([^"]{30,})"', html)[1])
        assert f'og:title" content="{page.title}"' in unescape(html)
        assert f"<loc>https://example.org/course/mle/{page.url.removeprefix('./')}</loc>" in sitemap
    assert len(descriptions) == len(articles)


def test_no_two_versions_of_our_drills_have_the_same_answer(real_site):
    files = list(real_site.glob("drills/**/*.json"))
    assert len(files) > 20
    for file in files:
        versions = json.loads(file.read_text("utf-8"))
        answers = [re.findall(r'data-right="(.*?)"', html) for html in versions]
        assert {len(set(box)) for box in zip(*answers, strict=True)} == {20}, file
