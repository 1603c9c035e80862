"""A build redoes only the pages that an edit touches, and still equals one made from nothing."""

import logging
import random
import shutil

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from mle_article import reading
from mle_article.compute.pool import Pool
from tests.projects import SAMPLE, Wiki, differences, snapshot

PAGE = """\
---
synonyms: [leaf]
description: One page.
---
# Page

The mean is {{ sample.mean }}, which no [[likelihood#Relative height]] explains in full.
Here $\\E X$ is a mean, and [[Bernoulli trial]] is a page of its own.

--8<-- "part.md"

!!! exercise "Routine: the mean"
    Find it.

    !!! answer
        {{ sample.mean }}

    ??? solution
        It is {{ sample.mean }}.
"""
LATE = """\
from mle_article.formulas import scope

@scope
def number(draw):
    "What a helper holds, which the example itself never imports."
    from helper import M
    return {"m": M}
"""
LISTS = "reading-order", "index", "exercises", "verification"
SNIPPETS = "  - pymdownx.snippets\n"


@pytest.fixture
def course(wiki):
    wiki.configure(SNIPPETS, macros={"E": r"\operatorname{E}"})
    wiki.write("part.md", "A part.\n")
    wiki.write("docs/models/page.md", PAGE)
    wiki.write("docs/models/index.md", "# Models\n\nAll the models.\n")
    wiki.write("docs/secret.md", "# Secret\n\nThey printed {{ sample.printed }}.\n")
    for name in LISTS:
        wiki.write(f"docs/list-{name}.md", f"---\nappendix: {name}\n---\n")
    return wiki


def edits(wiki):
    """Each can be made before or after any other."""
    page, other = "docs/models/page.md", "docs/likelihood-function.md"

    def swap(*arguments):
        return lambda: wiki.edit(*arguments)

    def add(name, text):
        return lambda: wiki.write(name, (wiki.root / name).read_text("utf-8") + text)

    def setting(text):
        return swap("mkdocs.yml", "\nplugins:", f"\n{text}\nplugins:")

    def override():
        wiki.write("overrides/partials/copyright.html", "{{ pages | length }} pages")
        wiki.edit("mkdocs.yml", "  name: material\n", "  name: material\n  custom_dir: overrides\n")

    def move():
        (wiki.root / "docs/models/bernoulli-trial.md").rename(wiki.root / "docs/trial.md")

    return {
        "a sentence that a backlink quotes": swap(page, "explains", "describes"),
        "a title": swap(page, "# Page", "# Renamed"),
        "a synonym": swap(page, "[leaf]", "[leaf, sheet]"),
        "a description": swap(page, "One page.", "Another page."),
        "an exercise": swap(page, "Routine: the mean", "Harder: an average"),
        "a formula": add(page, "\nAlso $1+1=2$ and $\\aleph$.\n"),
        "a link": add("docs/index.md", "\nStart from the [[leaf]] that stands over there.\n"),
        "an anchor": swap(other, "## Relative height", "## Relative height {#tall}"),
        "the order": swap(other, "title:", "order: 1\ntitle:"),
        "a page's icon": swap(other, "synonyms:", "icon: material/pin\nsynonyms:"),
        "hiding": swap("docs/secret.md", "# Secret", "---\nhidden: true\n---\n# Secret"),
        "a new page": lambda: wiki.write("docs/new/one.md", "It is {{ sample.x }}."),
        "a lost page": (wiki.root / "docs/models/cramer-rao.md").unlink,
        "a moved page": move,
        "a snippet": lambda: wiki.write("part.md", "A part, with a [[likelihood]] in it.\n"),
        "a macro": swap("mkdocs.yml", "operatorname{E}", "mathbb{E}"),
        "the navigation": setting("nav: [Start: index.md, Last: likelihood-function.md]"),
        "the author": setting("site_author: A department"),
        "the address": swap("mkdocs.yml", '!ENV [SITE_URL, ""]', "https://example.org/a/"),
        "the kind of address": setting("use_directory_urls: false"),
        "a feature": swap("mkdocs.yml", "navigation.footer", "navigation.tabs"),
        "an extension": swap("mkdocs.yml", "permalink: true", "permalink: false"),
        "a value": lambda: wiki.write("examples/_settings.py", "SHIFT = 1\n"),
        "a template": override,
    }


@pytest.mark.parametrize(("command", "seed"), [("build", 1), ("serve", 2)])
def test_after_any_edits_the_site_equals_one_rendered_afresh(course, tmp_path, command, seed):
    """The jobs' cache has a test of its own, and here both sides use it."""
    (course.root / "examples/gaussian_mean.py").unlink()  # it is slow, and no edit touches it
    settings, steps = str(course.root / "mkdocs.yml"), edits(course)
    last = ["a template"]  # since every page then goes through the theme
    order = random.Random(seed).sample(sorted(steps.keys() - last), len(steps) - 1) + last
    plugins, built = load_config(settings).plugins, []
    plugins.on_startup(command=command, dirty=False)
    try:
        build(load_config(settings))
        for name in order:
            steps[name]()
            build(load_config(settings))
            skip = shutil.ignore_patterns("pages", "site", "*.draft")
            copy = shutil.copytree(course.root, tmp_path / name, ignore=skip)
            built.append((name, Wiki(copy), snapshot(course.site)))
    finally:
        plugins.on_shutdown()
        plugins.on_startup(command="build", dirty=False)
    before = {}
    for name, afresh, warm in built:
        afresh.build()
        assert differences(warm, snapshot(afresh.site)) == [], name
        assert warm != before, f"{name} changed nothing, and so tests nothing"
        before = warm


def test_one_word_costs_its_own_page_and_those_that_quote_it(course, monkeypatch, caplog):
    course.build()
    read, read_page = [], reading.read_page
    monkeypatch.setattr(reading, "read_page", lambda x, y: read.append(x.path) or read_page(x, y))
    before = {path: path.stat().st_ino for path in course.site.rglob("*.html")}
    course.edit("docs/models/page.md", "explains", "describes")
    with caplog.at_level(logging.INFO, "mle_article.plugin.sparing"):
        course.build()
    assert read == ["models/page.md"]
    assert "Rendering 2 of 12 pages" in caplog.messages
    written = [path.parent for path, inode in before.items() if path.stat().st_ino != inode]
    assert {path.relative_to(course.site).as_posix() for path in written} == {
        *("models/page", "source/models/page", "print/models", "likelihood-function")
    }


def test_a_fault_is_found_in_a_page_that_was_not_edited(course):
    course.build()
    course.edit("docs/likelihood-function.md", "## Relative height", "## Height")
    course.edit("examples/sample.py", "printed =", "quotation =")
    for _ in range(2):  # and it is found again
        places = [fault.partition(": ")[0] for fault in course.faults()]
        assert places == ["docs/models/page.md:7", "docs/secret.md:3"]


def test_lost_files_are_made_again_and_edited_ones_are_noticed(course):
    course.build()
    before = snapshot(course.site)
    shutil.rmtree(course.site)
    course.build()
    assert differences(before, snapshot(course.site)) == []
    course.edit("site/source/models/page/index.html", "mean", "mode")
    assert "source/models/page/index.html" in course.faults()[0]


def test_what_others_code_makes_of_a_page_is_never_remembered(light_wiki, monkeypatch):
    light_wiki.write(
        "hook.py",
        "import os\ndef on_post_page(output, **_):\n    return output + os.environ['WORD']\n",
    )
    light_wiki.write(
        "library/wording.py",
        "import os, markdown\n"
        "class Wording(markdown.Extension, markdown.preprocessors.Preprocessor):\n"
        "    def extendMarkdown(self, md): md.preprocessors.register(self, 'wording', 1)\n"
        "    def run(self, lines): return [*lines, '', os.environ['WORD']]\n",
    )
    monkeypatch.syspath_prepend(light_wiki.root / "library")
    for settings in "hooks: [hook.py]\n", "  - wording:Wording\n":
        light_wiki.configure(settings)
        for word in "Aardvark", "Zebra":
            monkeypatch.setenv("WORD", word)
            light_wiki.build()
            assert word in light_wiki.read("index.html")


def assert_as_if_afresh(wiki):
    wiki.build()
    warm = snapshot(wiki.site)
    (wiki.root / ".cache/mle-article/pages").unlink()
    wiki.build()
    assert differences(warm, snapshot(wiki.site)) == []


def test_a_build_with_no_page_to_render_dates_the_sitemap_as_any_other(light_wiki, monkeypatch):
    monkeypatch.setenv("SITE_URL", "https://example.org/")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")
    light_wiki.build()
    assert (light_wiki.site / "sitemap.xml.gz").exists()
    assert_as_if_afresh(light_wiki)


def test_settings_that_are_equal_but_shown_differently_are_told_apart(light_wiki):
    light_wiki.build("---\nsubtitle: 1\n---\n")
    light_wiki.edit("docs/page.md", "1", "true")
    assert_as_if_afresh(light_wiki)


def test_a_notebook_does_not_depend_on_the_order_of_its_data(light_wiki):
    writes = [f'{name} = csv_file("{name}.csv", x=x)\n' for name in "ab"]
    light_wiki.write("examples/sample.py", SAMPLE + "".join(writes))
    light_wiki.build('```python\nprint("a.csv", "b.csv")\n```')
    light_wiki.write("examples/sample.py", SAMPLE + "".join(reversed(writes)))
    assert_as_if_afresh(light_wiki)


def test_a_page_does_not_depend_on_those_that_were_read_before_it(light_wiki):
    light_wiki.configure("  - footnotes: {UNIQUE_IDS: true}\n")
    light_wiki.build("A word.[^1]\n\n[^1]: A note.")
    light_wiki.edit("docs/page.md", "word", "phrase")
    assert_as_if_afresh(light_wiki)


def test_a_served_page_gains_and_loses_the_banner_of_a_draft(light_wiki):
    settings = str(light_wiki.root / "mkdocs.yml")
    plugins = load_config(settings).plugins
    plugins.on_startup(command="serve", dirty=False)
    try:
        for drafts in "none.md", "cramer-rao.md", "none.md":
            light_wiki.configure(f"draft_docs: {drafts}\n", workers=1)
            build(load_config(settings), serve_url="http://127.0.0.1/")
            has_banner = "mkdocs-draft-marker" in light_wiki.read("models/cramer-rao/index.html")
            assert has_banner == (drafts != "none.md")
    finally:
        plugins.on_shutdown()
        plugins.on_startup(command="build", dirty=False)


def test_an_interrupted_build_keeps_what_it_computed(light_wiki, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    light_wiki.write("docs/page.md", "So $2+2=4$.")
    config = load_config(str(light_wiki.root / "mkdocs.yml"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("mle_article.build.publish", interrupt)
        build(config)
    config.plugins.on_shutdown()
    light_wiki.build()
    assert light_wiki.summary.startswith("Computed nothing")


def test_a_helper_saved_in_the_middle_of_a_build_lets_no_old_verdict_stand(light_wiki, monkeypatch):
    def save_and_run(pool, jobs, *rest):
        if jobs:  # by now the first formula's verdict has been taken from the cache
            light_wiki.write("helper.py", "M = 5\n")
        return run(pool, jobs, *rest)

    light_wiki.write("helper.py", "M = 4\n")
    light_wiki.write("examples/late.py", LATE)
    light_wiki.build("$$m=4$$ {check=late.number}\n")
    run = Pool.start
    with monkeypatch.context() as patch:
        patch.setattr(Pool, "start", save_and_run)
        light_wiki.build("$$m=4$$ {check=late.number}\n\n$$m+m=2m$$ {check=late.number}\n")
    (fault,) = light_wiki.faults()
    assert fault.startswith("docs/page.md:1: ")
