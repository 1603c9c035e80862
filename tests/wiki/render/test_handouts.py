"""Printable views, notebooks and citations, on a small course."""

import json
import re
import shutil
from collections import Counter
from textwrap import indent
from urllib.parse import unquote

import nbformat
import pytest

from mle_article.wiki.handouts import Imprint
from mle_article.wiki.render.handouts.citation import citation
from mle_article.wiki.tree import parse
from tests.course import ADDRESS, texts, tree
from tests.kernel import printed_by
from tests.projects import Wiki, differences, snapshot

CHAPTER, EXERCISES, SOLUTIONS = (
    f"print/unit/{sheet}index.html" for sheet in ("", "exercises/", "solutions/")
)
NOTEBOOK = "downloads/unit/second.ipynb"


@pytest.fixture(scope="module")
def built(built_course):
    return built_course


def hrefs(root, selector="a"):
    return [link.attrs["href"] for link in root.css(selector)]


def broken(wiki):
    """Repeated ids and dead addresses, in every view and in the links to them."""
    found = []
    for file in wiki.site.rglob("*.html"):
        page = tree(wiki, file)
        is_view = page.css_first(".sheet")
        ids = Counter(node.id for node in page.css("[id]"))
        found += [(file, name) for name, count in ids.items() if is_view and count > 1]
        for node in page.css("[href], [src]" if is_view else ".handouts a"):
            address = node.attrs.get("href") or node.attrs["src"]
            path, _, anchor = map(unquote, address.partition("#"))
            target = (file.parent / path).resolve() if path else file
            target = target / "index.html" if target.is_dir() else target
            if not target.is_file() or (
                anchor and anchor not in {x.id for x in tree(wiki, target).css("[id]")}
            ):
                found.append((file, address))
    return found


def test_a_chapter_has_its_pages_in_order_with_their_contents(built):
    chapter = tree(built, CHAPTER)
    assert texts(chapter, "h1") == ["The unit"]
    assert texts(chapter, "section > h2") == [
        "Introduction",
        "1. First & best",
        "2. Second",
        "3. Third",
    ]
    assert hrefs(chapter, ".chapter-contents a") == [
        "#unit/first",
        "#unit/second",
        "#unit/more_on_it/third",
    ]
    assert texts(chapter, "details.proof[open] p") == ["It is plain."]
    assert not chapter.css("img.dark, img[loading], details:not([open])")


def test_links_stay_in_a_view_if_they_can(built):
    assert {
        "#unit/second:same-heading",
        "#unit/second",
        "../../likelihood-function/",
        "../../curve.svg",
        "../../unit/first/#in-solution",
    } <= set(hrefs(tree(built, CHAPTER)))
    assert "../../../unit/second/" in hrefs(tree(built, "print/unit/more on it/index.html"))
    assert broken(built) == []


@pytest.mark.parametrize("view", [CHAPTER, EXERCISES])
def test_nothing_gives_an_answer_away(built, view):
    assert not re.search("SPOILER|evidence/|data-right", built.read(view))
    assert texts(tree(built, view), ".blank") == ["The mean (to 3 significant figures)"]


def test_the_solutions_are_all_there_and_open(built):
    solutions = tree(built, SOLUTIONS)
    found = set(re.findall(r"SPOILER-([a-z]+)", solutions.body.text()))
    assert found == {"inside", "note", "folded", "after", "code", "output"}
    assert texts(solutions, ".blank") == [f"The mean {built.value('sample.mean')['text']}"]
    assert not solutions.css("details:not([open])")


@pytest.mark.parametrize("view", [CHAPTER, EXERCISES, SOLUTIONS])
def test_every_view_numbers_the_exercises_alike(built, view):
    assert texts(tree(built, view), ".numbered > .admonition-title:first-child") == [
        "Exercise 1. Routine: the mean",
        "Exercise 2",
        "Exercise 3. Lab: doubling",
        "Exercise 4",
    ]


def test_a_question_brings_what_it_needs(built):
    sheet = tree(built, EXERCISES)
    assert "Both use the sample 1, 2, 4." in texts(sheet, "section > p")
    for needed in ".eqno", "table", "figure":
        assert len(sheet.css(f".quoted {needed}")) == 1
    assert hrefs(sheet, ".eqref") == ["#unit/first:eq:1"]
    assert texts(sheet, ".origin")[0] == f"From the article {ADDRESS}unit/first/"


def test_each_topic_offers_the_views_that_have_something_in_them(built):
    def offered(page):
        return hrefs(tree(built, f"{page}index.html"), ".handouts a")

    assert offered("unit/") == [f"../print/unit/{x}" for x in ("", "exercises/", "solutions/")]
    assert offered("unit/first/") == offered("") == []
    assert offered("unit/second/") == [f"../../{NOTEBOOK}"]
    assert offered("models/cramer-rao/") == ["../../print/models/"]  # which has no index.md
    assert offered("likelihood-function/") == ["../print/"]
    assert "no exercises" in built.read("print/models/exercises/index.html")


def test_handouts_stay_out_of_search_and_keep_secrets(built):
    searched = b"".join(snapshot(built.site / "search").values()).decode()
    for listing in built.read("sitemap.xml"), searched:
        assert "unit/first/" in listing
        assert not re.search("print/|Cite this|@misc|Jupyter", listing)
    assert tree(built, CHAPTER).css('meta[name="robots"][content="noindex"]')
    assert [name for name, content in snapshot(built.site).items() if b"PRIVATE" in content] == []
    assert "printable" not in built.read("unit/index.html")


def test_an_edit_changes_only_its_own_handouts(built, tmp_path):
    edited = Wiki(shutil.copytree(built.root, tmp_path / "copy"))
    edited.edit("docs/unit/first.md", "It is plain.", "It is clear.")
    edited.build()
    changed = differences(snapshot(built.site), snapshot(edited.site))
    assert [name for name in changed if name.startswith(("print", "downloads"))] == [CHAPTER]


def test_without_folder_urls_or_an_address_and_with_files_in_the_way(built, tmp_path):
    wiki = Wiki(shutil.copytree(built.root, tmp_path / "copy"))
    wiki.edit("mkdocs.yml", f"site_url: {ADDRESS}", "use_directory_urls: false")
    wiki.write("docs/print/Models.md", "# Our own\n")
    wiki.write("docs/unit/exercises/extra.md", "# Extra\n\n```python\nprint(1)\n```\n")
    wiki.write("docs/downloads/unit/exercises/extra.ipynb", "our own")
    wiki.build(
        "[The sheet](print/unit/exercises.html) and [its notebook](downloads/unit/second.ipynb)"
    )
    assert broken(wiki) == []
    assert wiki.read("downloads/unit/exercises/extra.ipynb") == "our own"
    assert "Our own" in wiki.read("print/Models.html")
    assert not tree(wiki, "models/cramer-rao.html").css(".handouts")
    assert texts(tree(wiki, "print/unit/exercises.html"), "h1") == ["The unit: exercises"]
    assert '@bottom-left { content: "Maximum Likelihood"; }' in wiki.read("print/unit.html")
    assert not re.search(r"\]\((?!attachment:)", wiki.read(NOTEBOOK))


def test_a_site_with_no_topics_is_one_chapter_in_the_order_of_its_nav(bare_wiki):
    bare_wiki.write("docs/a.md", "# A\n\n[Home](index.md)\n")
    bare_wiki.configure("nav: [index.md, page.md, a.md]\n")
    bare_wiki.build("# Page\n\n!!! exercise\n    Why?\n\n## Solutions\n\n??? solution\n    So.\n")
    chapter = tree(bare_wiki, "print/index.html")
    assert texts(chapter, "section > h2") == ["Introduction", "1. Page", "2. A"]
    assert "#index" in hrefs(chapter)
    assert "So." not in chapter.body.text()
    assert "So." in bare_wiki.read("print/solutions/index.html")
    assert len(tree(bare_wiki, "index.html").css(".handouts a")) == 3
    assert broken(bare_wiki) == []


def sources(wiki, kind):
    notebook = nbformat.reads(wiki.read(NOTEBOOK), 4)
    nbformat.validate(notebook)
    cells = notebook.cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == kind)


def test_a_notebook_runs_in_an_empty_folder_and_prints_what_the_page_shows(built, tmp_path):
    shown = texts(tree(built, "unit/second/index.html"), "samp")
    shown.remove("SPOILER-output")
    assert printed_by(built.site / NOTEBOOK, tmp_path).split() == " ".join(shown).split()
    assert (tmp_path / "odd.bin").read_bytes() == bytes(range(256))


def test_a_notebook_has_its_prose_as_jupyter_reads_it(built):
    prose, mean = sources(built, "markdown"), built.value("sample.mean")["text"]
    for expected in [
        rf"Take $\mathcal L$, $\operatorname{{Var}} X$, $\boldsymbol{{x}}$ and $y={mean}$.",
        r"1+1&=2\qquad\text{(1)}\\ 2+2&=4 \qquad\text{(2)}\end{aligned}$$",
        r"| $\vert x\vert$ | `a` |",
        f"[a solution]({ADDRESS}unit/first/#in-solution)",
        r"> 1. First, for <span>\$</span>5 or <span>\$</span>6:",
        "> 2. Then rest.",
        "```python\nraise SystemExit\n```",
        "does not publish private.txt",
        "![A peak.](attachment:picture-1.png)\n\n**Figure 1.** The peak.",
    ]:
        assert expected in prose
    assert not re.search(r"\{\{|\[\[|!!!|\?\?\?|///|\\lik|¶|[\U000f0000-\U0010ffff]", prose)
    attached = [
        x["attachments"] for x in json.loads(built.read(NOTEBOOK))["cells"] if "attachments" in x
    ]
    assert [list(x) for x in attached] == [["picture-1.png"]]
    assert len(json.dumps(attached)) < 30_000


def test_a_notebook_folds_its_solutions(built):
    prose = sources(built, "markdown")
    assert "SPOILER-code" in prose
    assert "SPOILER" not in re.sub(r"(?s)<details>.*?</details>", "", prose) + sources(
        built, "code"
    )


def test_an_article_says_how_to_cite_it(built):
    page = tree(built, "unit/first/index.html")
    assert texts(page, ".colophon details.citation:not([open]) > p") == [
        f"R&D Unit. “First & best.” Maximum Likelihood. {ADDRESS}unit/first/"
    ]
    assert page.css_first(".citation code").text() == (
        "@misc{maximum-likelihood:unit-first,\n"
        "  author = {{R\\&D Unit}},\n"
        "  title = {{First \\& best}},\n"
        "  howpublished = {Maximum Likelihood},\n"
        f"  url = {{{ADDRESS}unit/first/}},\n"
        "}"
    )


def test_a_citation_invents_nothing_and_survives_any_title():
    html = citation("Why <b> 5% of a_b} – #1?", "./", Imprint("Ünit ~ one", "", ""))
    (plain,), (bibtex,) = (list(parse(html).walk(tag)) for tag in ("p", "code"))
    assert plain.text().strip() == "“Why <b> 5% of a_b} – #1?” Ünit ~ one."
    assert bibtex.text().splitlines() == [
        "@misc{unit-one:home,",
        r"  title = {{Why \textless{}b\textgreater{} 5\% of a\_b\textbraceright{} -- \#1?}},",
        r"  howpublished = {Ünit \textasciitilde{} one},",
        r"  key = {Ünit \textasciitilde{} one},",
        "}",
    ]


def test_a_sheet_says_where_to_get_the_files_that_an_exercise_uses(built, tmp_path):
    def listing(name):
        return f'```python\nopen("{name}").close()\n```\n'

    def box(kind, content):
        return f"{kind}\n{indent(content, '    ')}\n"

    wiki = Wiki(shutil.copytree(built.root, tmp_path / "copy"))
    solution = box("??? solution", listing("odd.bin") + listing("private.txt"))
    wiki.write(
        "docs/unit/second.md",
        box("!!! exercise", "Use [the data](download:sample.csv).\n\n" + solution)
        + box("!!! exercise", box("??? solution", listing("sample.csv"))),
    )
    wiki.edit("docs/unit/first.md", "[[Second#Same heading]], ", "")
    wiki.build()
    csv, own = f"Data: {ADDRESS}downloads/sample.csv", f"Data: {ADDRESS}unit/odd.bin"
    assert texts(tree(wiki, EXERCISES), ".data-file") == [csv]
    assert texts(tree(wiki, SOLUTIONS), ".data-file") == [csv, own, csv]
    assert broken(wiki) == []


def test_a_page_with_nothing_to_run_has_no_notebook(bare_wiki):
    bare_wiki.build("```python not-run\nimport torch\n```\n\n```r\nmean(x)\n```\n")
    assert not list(bare_wiki.site.rglob("*.ipynb"))
    assert "notebook" not in bare_wiki.article()
