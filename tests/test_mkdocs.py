"""MkDocs's commands, settings and companions, as its users expect them."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from selectolax.lexbor import LexborHTMLParser

from mle_article.records import Fault, Refusal, refuse_faults
from mle_article.wiki.render.template import template
from tests.course import texts
from tests.projects import MKDOCS, environment, mkdocs, snapshot


def eventually(condition):
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        with suppress(OSError):
            if condition():
                return True
        time.sleep(0.05)
    return False


@contextmanager
def served(wiki, *options):
    """Yields a test of whether the browser is shown some words at page/."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def shows(words):
        try:
            response = urlopen(f"http://{address}/page/", timeout=5)
        except HTTPError as error:  # which has a page too
            response = error
        with response:
            return words in re.sub("</?b>", "", response.read().decode())

    log = wiki.root / "log"
    with log.open("w") as output:
        command = [*MKDOCS, "serve", "--dev-addr", address, *options]
        server = subprocess.Popen(command, cwd=wiki.root, env=environment(), stderr=output)
    try:
        yield shows
    finally:
        server.terminate()
        server.wait()
    assert "Traceback" not in log.read_text()


def test_serve_shows_a_draft_follows_edits_shows_faults_and_recovers(light_wiki):
    light_wiki.write("docs/page.md", "It is {{ sample.mean }} [[<b>]].")
    light_wiki.configure("draft_docs: page.md\n")
    with served(light_wiki) as shows:
        assert eventually(lambda: shows("docs/page.md:1: no page is called &#34;&lt;b&gt;"))
        assert shows("livereload(")
        light_wiki.edit("docs/page.md", " [[<b>]]", "")
        assert eventually(lambda: shows("2.33333"))
        light_wiki.write("helper.py", "SHIFT = 1\n")
        light_wiki.write("examples/_settings.py", "from helper import SHIFT\n")
        assert eventually(lambda: shows("3.33333"))
        light_wiki.write("helper.py", "SHIFT = 1 / 0\n")
        assert eventually(lambda: shows("helper.py:1: ZeroDivisionError"))
        assert "helper.py:1: ZeroDivisionError" in (light_wiki.root / "log").read_text()
        light_wiki.write("helper.py", "SHIFT = 2\n")
        assert eventually(lambda: shows("4.33333"))
        light_wiki.edit("mkdocs.yml", "draft_docs: ", "draft_docs: [")
        assert eventually(lambda: shows("error parsing the configuration file"))
        light_wiki.edit("mkdocs.yml", "draft_docs: [", "draft_docs: ")
        light_wiki.edit("docs/page.md", "It is", "Now it is")
        assert eventually(lambda: shows("Now it is"))


def test_a_strict_server_starts_with_faults_and_sees_them_mended_outside_the_docs(bare_wiki):
    wiki = bare_wiki
    wiki.configure("  - pymdownx.snippets\n", workers=1)
    wiki.write("docs/page.md", '--8<-- "part.md"')
    wiki.write("examples/reads.py", "int(open('.number').read())")
    wiki.write(".number", "one")
    with served(wiki, "--strict") as shows:
        assert eventually(lambda: shows("there is no snippet"))
        wiki.write("part.md", "A part.")
        assert eventually(lambda: shows("1 fault") and shows("ValueError"))
        wiki.write(".number", "1")
        assert eventually(lambda: shows("A part."))


def repository(wiki, tmp_path):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=wiki.root, text=True)

    git("init", "-q", "--bare", tmp_path / "remote")
    git("init", "-q")
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.org")
    git("remote", "add", "origin", tmp_path / "remote")
    git("commit", "-q", "--allow-empty", "-m", "Start")
    return git


def pushed(git, tmp_path):
    listing = git("--git-dir", tmp_path / "remote", "ls-tree", "-r", "--name-only", "gh-pages")
    return set(listing.split())


def test_gh_deploy_pushes_the_finished_site(wiki, tmp_path):
    git = repository(wiki, tmp_path)
    done = mkdocs(wiki.root, "gh-deploy")
    assert done.returncode == 0, done.stderr
    wanted = {"index.html", "values.json", "figures/gaussian-mean-likelihood.png"}
    assert wanted <= pushed(git, tmp_path)


def test_mike_commits_the_site(light_wiki, tmp_path):
    git = repository(light_wiki, tmp_path)
    programs = Path(sys.executable).parent
    path = environment(PATH=f"{programs}{os.pathsep}{os.environ['PATH']}")
    subprocess.run(
        [programs / "mike", "deploy", "--push", "1.0"], cwd=light_wiki.root, env=path, check=True
    )
    assert {"1.0/index.html", "1.0/values.json"} <= pushed(git, tmp_path)


def test_a_folder_with_other_files_is_refused_unless_the_build_is_dirty(light_wiki):
    light_wiki.write("www/thesis.docx", "Mine.")
    for folder, file in ("www", "thesis.docx"), ("examples", "sample.py"):
        before = snapshot(light_wiki.root / folder)
        done = mkdocs(light_wiki.root, "build", "-d", folder)
        assert (done.returncode, file in done.stderr) == (1, True)
        assert snapshot(light_wiki.root / folder) == before
    assert mkdocs(light_wiki.root, "build", "--dirty", "-d", "www").returncode == 0
    assert {"thesis.docx", "index.html"} <= snapshot(light_wiki.root / "www").keys()


def test_a_file_beside_the_site_is_kept(light_wiki):
    light_wiki.write("site/CNAME", "example.org")
    light_wiki.build("New.")
    assert light_wiki.read("CNAME") == "example.org"


def test_a_strict_build_that_fails_leaves_the_old_site(light_wiki):
    before = snapshot(light_wiki.site)
    light_wiki.write("docs/page.md", "New.")
    light_wiki.write(
        "warn.py",
        "import logging\ndef on_post_build(config):\n    logging.getLogger('mkdocs').warning('!')",
    )
    light_wiki.configure("hooks: [warn.py]\n")
    assert mkdocs(light_wiki.root, "build", "--strict").returncode == 1
    assert snapshot(light_wiki.site) == before


def test_ones_own_navigation_is_checked_and_keeps_its_titles(wiki):
    nav = "nav:\n  - index.md\n  - My words: likelihood-function.md\n  - More:\n    - page.md\n"
    wiki.configure(nav + "  - Web: https://example.org/\n  - Values: values.json\n")
    wiki.build("---\nhidden: true\n---\n")
    assert "My words" in wiki.read("index.html")
    assert "More" not in wiki.read("index.html")
    before = snapshot(wiki.site)
    wiki.configure(nav + "  - gone.md\n")
    lines = len((wiki.root / "mkdocs.yml").read_text("utf-8").splitlines())
    (fault,) = wiki.faults()
    assert fault.startswith(f'mkdocs.yml:{lines}: in nav, there is no file "gone.md"')
    assert snapshot(wiki.site) == before


def test_materials_plugins_work_or_are_refused_in_one_line(wiki):
    wiki.edit("mkdocs.yml", "plugins:\n", "plugins:\n  - tags\n")
    wiki.build("---\ntags: [Revision]\nsynonyms: [leaf]\n---\n")
    assert re.findall(r'class="md-tag[^s"]*">\s*(\w+)', wiki.read("page/index.html")) == [
        "Revision"
    ]
    (fault,) = wiki.faults("<!-- material/tags -->")
    assert fault.startswith("docs/page.md: another plugin rewrites")
    wiki.edit("mkdocs.yml", "- tags\n", "- blog\n")
    wiki.write("docs/blog/posts/one.md", "---\ndate: 2026-01-01\n---\n# One\n")
    (fault,) = wiki.faults()
    assert "blog plugin" in fault


def test_the_page_of_faults_sets_each_apart_and_keeps_any_other_message_whole():
    def shown(message, selector):
        html = template("faults.html", lines=message.splitlines(), is_watching=True)
        return texts(LexborHTMLParser(html), selector)

    with pytest.raises(Refusal) as refusal:
        refuse_faults([Fault("a.md", 1, "no <i>: none"), Fault("b.md", 2, "false")])
    assert shown(str(refusal.value), "li") == ["a.md:1: no <i>: none", "b.md:2: false"]
    assert shown(str(refusal.value), "li b") == ["a.md:1:", "b.md:2:"]
    assert shown("error parsing:\n  in line 3", "li, pre") == ["error parsing: in line 3"]


def test_a_server_that_does_not_reload_shows_the_faults_that_it_started_with(bare_wiki):
    bare_wiki.write("docs/page.md", "[[Nowhere]]")
    with served(bare_wiki, "--no-livereload", "--strict", "--quiet") as shows:
        assert eventually(lambda: shows("docs/page.md:1: no page is called"))
        assert shows("start the server again")
