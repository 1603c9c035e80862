"""The copy that the manual makes for a disk, opened with no server."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from mle_article.wiki.render.template import template
from tests.projects import ROOT, mkdocs

PAGE = """\
The [[likelihood]] of $x^2$ is here.

```text
some code
```

!!! answer "The mean"
    {{ sample.mean }}

![Bells](figure:density-heights-explorer)
/// figure-caption
Heights.
///
"""


@pytest.fixture(scope="module")
def copy(chromium, explorable_wiki):
    wiki = explorable_wiki
    wiki.write("docs/models/page.md", PAGE)
    manual = (ROOT / "docs/about/teaching.md").read_text("utf-8")
    (command,) = re.findall(r"^\.venv/bin/mkdocs (build .*offline)$", manual, re.MULTILINE)
    assert f"/mkdocs {command}\n" in (ROOT / "Makefile").read_text("utf-8")
    done = mkdocs(wiki.root, *shlex.split(command))
    assert done.returncode == 0, done.stderr
    return shutil.move(wiki.root / "offline", wiki.root.with_name("memory stick")).as_uri()


@pytest.fixture
def page(chromium, copy):
    """Any error fails the test, and so does a request for anything outside the copy."""
    context = chromium.new_context(permissions=["clipboard-read"])
    page, problems = context.new_page(), []
    page.on("console", lambda line: line.type == "error" and problems.append(line.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("request", lambda sent: sent.url.startswith(copy) or problems.append(sent.url))
    page.goto(f"{copy}/models/page.html")
    yield page
    context.close()
    assert problems == []


def test_links_lead_to_pages(page, copy):
    page.locator("a.wikilink").click()
    expect(page.locator("h1")).to_contain_text("Likelihood function")
    page.locator(".backlinks a").click()
    page.get_by_text("View source").click()
    expect(page.locator(".source").first).to_contain_text("some code")
    page.locator("header .md-logo").click()
    expect(page.locator("h1")).to_contain_text("Home")
    page.goto(f"{copy}/likelihood.html#relative-height", wait_until="commit")
    expect(page.locator(":target")).to_contain_text("Relative height")


def test_the_maths_font_answer_boxes_and_copying_work(page):
    fonts = "document.fonts.ready.then(all => [...all].map(font => [font.family, font.status]))"
    assert page.evaluate(fonts) == [["Likelihood Math", "loaded"]]
    page.get_by_label("The mean").fill("7/3")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("form.answer")).to_contain_text("Right")
    page.get_by_role("button", name="Copy to clipboard").click()
    assert page.evaluate("navigator.clipboard.readText()").strip() == "some code"
    page.locator("p.definition").select_text()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == "The likelihood of $x^2$ is here."


def test_a_module_can_import_another(page):
    """As ours do: by a relative address, which a module that is given as data cannot resolve."""
    sources = {
        "one.js": 'import { n } from "./two.js"; window.n = n;',
        "two.js": "export let n = 7",
    }
    folder = Path(url2pathname(urlsplit(page.url).path)).parent
    (folder / "loader.js").write_text(template("on-disk.js", sources=sources), "utf-8")
    (folder / "own.html").write_text(
        '<script src="loader.js"></script><script type="module">import "./one.js"</script>'
    )
    page.goto((folder / "own.html").as_uri())
    assert page.evaluate("n") == 7


def test_what_needs_a_server_is_not_offered(page):
    picture = page.locator(".picture img.light")
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator("figure").get_by_text("height at 0")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(0)
    page.locator("a.wikilink").hover()
    page.wait_for_timeout(400)  # by when a preview would have tried to fetch, and failed
    expect(page.get_by_role("tooltip")).to_have_count(0)


def test_even_the_ordinary_site_leads_to_no_folder_listing(chromium, seed_wiki):
    with chromium.new_page() as page:
        page.goto((seed_wiki.site / "index.html").as_uri())
        page.locator(".md-nav").get_by_role("link", name="Likelihood function").click()
        expect(page.locator("h1")).to_contain_text("Likelihood function")


def test_no_template_loads_a_module_in_a_way_that_fails_on_disk():
    templates = (ROOT / "mle_article/wiki").rglob("*.html")
    assert [x.name for x in templates if 'type="module" src' in x.read_text("utf-8")] == []


def test_make_site_ends_with_a_command_that_serves_it():
    def steps(*goals):
        command = ["make", "--dry-run", "--no-print-directory", *goals]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout

    _, advice = shlex.split(steps("site").splitlines()[-1])
    program, *goals = advice.split()
    assert program == "make"
    assert steps(*goals).endswith(".venv/bin/mkdocs serve\n")
