"""Fixtures: a small wiki for each test to edit and build, and the real site, built once."""

import gc
import os
import shutil

import jinja2
import pytest
from filelock import FileLock

from tests.course import course
from tests.practice_wiki import practice_wiki
from tests.projects import ROOT, Wiki, mkdocs, real_pages

# The matrices here are small, and idle BLAS threads spin on the core that another test needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# mpmath and Markdown make many short-lived objects; by default Python keeps stopping to sweep.
gc.set_threshold(100_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Two workers take half of the list each, so each half opens with long tests.

    One starts on the real site and the browser, and the other on the small wikis. Neither waits
    for the other's fixtures, and what is left to share at the end is quick.
    """
    reading, building, quick = [], [], []
    for item in items:
        if {"our_pages", "chromium"} & {*item.fixturenames}:
            reading.append(item)
        elif "tmp_path_factory" in item.fixturenames:
            building.append(item)
        else:
            quick.append(item)
    room = max(len(items) // 2 - len(reading), 0)
    items[:] = reading + quick[:room] + building + quick[room:]


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once():
    """Compiling the theme, always to the same code, is most of a small build from nothing."""
    compile_afresh, compiled = jinja2.Environment.compile, {}

    def compile_once(environment, *template):
        key = (*environment.extensions, environment.autoescape, *template)
        if key not in compiled:
            compiled[key] = compile_afresh(environment, *template)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", compile_once)
        yield


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Gives a folder that all workers share, and that the first to ask for it fills."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent

    def folder(name, fill):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / f"{name}.done").exists():
                shutil.rmtree(shared / name, ignore_errors=True)  # another worker's failed attempt
                fill(shared / name)
                (shared / f"{name}.done").touch()
        return shared / name

    return folder


@pytest.fixture(scope="session")
def seed_wiki(made_once):
    return Wiki(made_once("seed", lambda root: Wiki.create(root).build()))


@pytest.fixture
def wiki(seed_wiki, tmp_path):
    """A copy of the small wiki, already built once."""
    return Wiki(shutil.copytree(seed_wiki.root, tmp_path / "wiki"))


@pytest.fixture
def light_wiki(made_once, seed_wiki, tmp_path):
    """Without its slow example. A new data file, for one, has every example run again."""

    def lighten(root):
        slow = shutil.ignore_patterns("gaussian_mean.py")
        Wiki(shutil.copytree(seed_wiki.root, root, ignore=slow)).build()

    return Wiki(shutil.copytree(made_once("light", lighten), tmp_path / "wiki"))


@pytest.fixture(scope="module")
def module_wiki(seed_wiki, tmp_path_factory):
    """A copy of the small wiki, that the tests of one module share."""
    return Wiki(shutil.copytree(seed_wiki.root, tmp_path_factory.mktemp("module") / "wiki"))


@pytest.fixture
def bare_wiki(made_once, tmp_path):
    """A home page alone, for tests that must compute everything again and again."""
    seed = made_once("bare", lambda root: Wiki.bare(root).build())
    shutil.copytree(seed / ".cache", tmp_path / "wiki/.cache")  # for the maths font
    return Wiki.bare(tmp_path / "wiki")


@pytest.fixture(scope="session")
def built_course(made_once, seed_wiki):
    return Wiki(made_once("course", lambda root: course(seed_wiki, root)))


@pytest.fixture(scope="session")
def built_practice(made_once):
    return Wiki(made_once("practice", practice_wiki))


@pytest.fixture(scope="session")
def our_pages():
    """A fork that renames the site or hides a page is not held to what our pages say."""
    is_renamed = "site_name: Maximum Likelihood\n" not in (ROOT / "mkdocs.yml").read_text("utf-8")
    if is_renamed or any(page.hidden for page in real_pages()):
        stop = pytest.fail if os.environ.get("REQUIRE_OUR_PAGES") else pytest.skip
        stop("the site has been adapted")


@pytest.fixture(scope="session")
def real_site(our_pages, made_once):
    def build(site):
        done = mkdocs(ROOT, "build", "--site-dir", site, SITE_URL="https://example.org/course/mle/")
        assert done.returncode == 0, done.stderr

    return made_once("real-site", build)
