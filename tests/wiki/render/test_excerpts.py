"""What backlinks and descriptions quote, and where a backlink leads."""

import random
import shutil

import pytest
from selectolax.lexbor import LexborHTMLParser

from mle_article.wiki.page import Source
from mle_article.wiki.read import Dialect, read_page
from mle_article.wiki.render.sentences import sentences
from mle_article.wiki.tree import as_html
from tests.projects import Wiki

GOOD = "Later the [[likelihood]] is explained."
EXERCISE = '!!! exercise "Try"\n    Find it.\n\n'
ANSWER = '!!! answer "Mean"\n    {{ sample.mean }}\n\n    - {{ gaussian_mean.likelihood_ratio }}: '
UNFIT = {
    "stub": "The log of the [[likelihood]] is\n\n$$\nx+y.\n$$",
    "stub-in-one-paragraph": "The log of the [[likelihood]] is\n$$x+y.$$\nSo it goes.",
    "tail": "It is\n\n$$\nx+y,\n$$\n\nwhere the [[likelihood]] is as before.",
    "colon": "The [[likelihood]] has these properties:\n\n- One.",
    "table-heading": "| Is the [[likelihood]] high or low? |\n|---|\n| Yes |",
    "cell": "| A |\n|---|\n| The [[likelihood]] of the data |",
    "phrase-in-a-cell": "| A |\n|---|\n| The height of the [[likelihood]] at its peak. |",
    "phrase-in-a-list": "1. **What is learnt:** the [[likelihood]], and its peak.",
    "phrase-in-a-loose-list": "- One.\n\n- A [[likelihood]] that is flat on top.",
    "note-on-a-work": "<cite>Smith, A. (1990). *Fits*. Wiley.</cite>\nThe [[likelihood]] in use.",
    "heading": "## Why is the [[likelihood]] so small?",
    "box-title": '!!! note "Why is the [[likelihood]] so small?"\n    Because.',
    "pointer": "See also the [[likelihood]] and [[Bernoulli trial]].",
    "question": '!!! exercise "True or false?"\n    The [[likelihood]] always integrates to one.',
    "hint": EXERCISE + "    ??? hint\n        Write the [[likelihood]] down first.",
    "solution": EXERCISE + "    ??? solution\n        - The [[likelihood]] peaks at the mean.",
    "open-solution": "!!! solution\n    The [[likelihood]] peaks at the mean.",
    "answer": ANSWER + "You took the [[likelihood]] for the mean.",
}
WHOLE = {
    "One. By R. A. Fisher, e.g. here, the [[likelihood]] came. Two.": (
        "By R. A. Fisher, e.g. here, the likelihood came."
    ),
    "It is $x$. The [[likelihood]] is then $y$. It ends.": "The likelihood is then y.",
    "(An aside.) *It ends.* Is the [[likelihood]] high? No.": "Is the likelihood high?",
    "One.[^a] The [[likelihood]] is high.[^a] Two.\n\n[^a]: Note.": "The likelihood is high.",
    "- **Height.** The [[likelihood]] is high. Two.\n    - In.": "Height. The likelihood is high.",
    "| A |\n|---|\n| The [[likelihood]] is high here. |": "The likelihood is high here.",
    "<cite>Smith. *Fits*.</cite>\nIt is on the [[likelihood]].": "It is on the likelihood.",
    "<cite>Smith</cite> drew the [[likelihood]] first.": "Smith drew the likelihood first.",
    "??? proof\n    So $$x+y.$$ Then the [[likelihood]] is high.": "Then the likelihood is high.",
    "## To likelihood function\n\nThe [[likelihood]] is high.": "The likelihood is high.",
}


@pytest.fixture(scope="module")
def site(seed_wiki, tmp_path_factory):
    wiki = Wiki(shutil.copytree(seed_wiki.root, tmp_path_factory.mktemp("excerpts") / "wiki"))
    for name, markdown in UNFIT.items():
        wiki.write(f"docs/{name}.md", markdown)
        wiki.write(f"docs/{name}-then-more.md", f"{markdown}\n\n{GOOD}")
    for number, markdown in enumerate(WHOLE):
        wiki.write(f"docs/whole-{number}.md", markdown)
    wiki.build("??? solution\n    It is **seven**.\n\n" + ANSWER + "**No**.\n\nThe real opening.")
    return wiki


def backlink(site, name):
    """What the backlink from a page quotes, and the text at the place where it leads."""
    target = LexborHTMLParser(site.read("likelihood-function/index.html"))
    (link,) = target.css(f'.backlinks a[href^="../{name}/"]')
    quote, anchor = link.parent.css_first("q"), link.attributes["href"].partition("#")[2]
    places = LexborHTMLParser(site.read(f"{name}/index.html")).css(f'[id="{anchor}"]')
    assert len(places) == bool(anchor)
    for place in places:
        for mark in place.css("sup"):
            mark.decompose()
    return quote and quote.text(), "".join(place.text() for place in places).strip()


@pytest.mark.parametrize("name", UNFIT)
def test_what_is_unfit_gives_way_to_a_later_sentence_or_to_no_quotation(site, name):
    assert backlink(site, f"{name}-then-more") == ("Later the likelihood is explained.",) * 2
    quote, place = backlink(site, name)
    assert quote is None
    assert ("likelihood" in place) == (name != "answer")


@pytest.mark.parametrize(("number", "sentence"), list(enumerate(WHOLE.values())))
def test_a_backlink_quotes_one_sentence_and_leads_to_just_that(site, number, sentence):
    assert backlink(site, f"whole-{number}") == (sentence, sentence)


def test_a_description_gives_nothing_away(site):
    page = LexborHTMLParser(site.read("page/index.html"))
    assert page.css_first("meta[name=description]").attributes["content"] == "The real opening."
    assert page.css_first("p.definition").text() == "The real opening."


def test_cutting_into_sentences_loses_and_changes_nothing(tmp_path):
    parts = ["One", "two", ".", "? ", " ", "\n", "*It ends.*", "**So.**", "$x$", "$$y.$$", "<", "&"]
    parts += ["e.g.", "[[link]]", "`a. B`", "<br>", ".) ", "\n\n- ", "<div>In.</div>"]
    chance, dialect, cuts = random.Random(0), Dialect([], {}, tmp_path), 0
    for _ in range(100):
        markdown = " ".join(chance.choices(parts, k=20))
        page = read_page(Source("a.md", "a.md", "a/", markdown.encode()), dialect)
        for block in page.body.walk("p", "li"):
            runs = sentences(page, block)
            assert as_html(node for run in runs for node in run) == as_html(block.children)
            cuts += len(runs) - 1
    assert cuts > 100
