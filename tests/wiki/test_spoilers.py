"""Every feature hides the same things."""

import json
import re
import shutil

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.drill_pages import DRILL, EXAMPLE
from tests.projects import Wiki

PAGE = f"""\
# Practice

!!! hint "A tip"
    Shown tipword.

!!! exercise "Routine: every kind of box"
    Shown questionword.

    ???+ note "Open"
        Shown openword.

    !!! hint "Unfolded"
        Secret nudgeword tells of the [[likelihood]] at length.

    ??? note "Folded"
        Secret noteword.

    ??? proof "Folded"
        Secret proofword {{{{ sample.mean }}}}.[^why]

    <details><summary>In HTML</summary>
    Secret htmlword.
    </details>

Shown textword.

!!! solution "Unfolded"
    Secret solutionword.

??? hint "By itself"
    Secret hintword.

??? note "An aside"
    Shown asideword.

{DRILL}
```python
print(1)
```

[^why]: Secret citedword.[^more]
[^more]: Secret furtherword.
"""
SHOWN = set(re.findall(r"Shown (\w+)", PAGE))


@pytest.fixture(scope="module")
def built(seed_wiki, tmp_path_factory):
    wiki = Wiki(shutil.copytree(seed_wiki.root, tmp_path_factory.mktemp("spoilers") / "wiki"))
    wiki.write("examples/rolls.py", EXAMPLE)
    wiki.write("docs/models/practice.md", PAGE)
    wiki.build()
    return wiki


def words_in(text):
    return set(re.findall(r"[a-z]+word\b", text)) & set(re.findall(r"\w+word", PAGE))


def unfolded(html):
    article = LexborHTMLParser(html).css_first("article")
    for fold in reversed(article.css("[data-spoiler]")):
        fold.decompose()
    return article


def test_the_page_marks_them_for_previews(built):
    assert words_in(unfolded(built.read("models/practice/index.html")).text(separator=" ")) == SHOWN


def test_search(built):
    files = (built.site / "search").rglob("*.js*")
    assert words_in(" ".join(file.read_text("utf-8") for file in files)) == SHOWN


def test_the_chapter(built):
    assert words_in(built.read("print/models/index.html")) == SHOWN


def test_the_notebook(built):
    cells = json.loads(built.read("downloads/models/practice.ipynb"))["cells"]
    prose = "".join("".join(cell["source"]) for cell in cells)
    assert words_in(re.sub(r"(?s)<details>.*?</details>", "", prose)) == SHOWN
    assert words_in(prose) == words_in(PAGE)


def test_the_source(built):
    link = LexborHTMLParser(built.read("models/practice/index.html")).css_first(".to-source a")
    source = built.read(f"models/practice/{link.attrs['href']}index.html")
    assert words_in(unfolded(source).text(separator=" ")) == SHOWN


def test_backlinks(built):
    assert "Practice" in built.article("likelihood-function/index.html")
    assert not words_in(built.read("likelihood-function/index.html"))


def test_the_evidence_of_an_example(built):
    def entries(name):
        article = unfolded(built.read(f"evidence/{name}/index.html"))
        return [entry.id for entry in article.css(".exhibit")]

    assert "sample.mean" not in entries("sample")
    assert entries("rolls") == ["rolls.dice.x"]


def test_the_page_folds_the_notes_that_only_they_cite(built):
    notes = LexborHTMLParser(built.read("models/practice/index.html")).css_first(".footnote")
    assert words_in(notes.text(separator=" ")) == {"citedword", "furtherword"}
    for fold in notes.css("details:not([open])"):
        fold.decompose()
    assert not words_in(notes.text(separator=" "))
