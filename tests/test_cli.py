"""The figure script, and the command as installed outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.projects import ROOT, environment, snapshot, text

FIGURE = "gaussian-mean-likelihood"
SHIPPED = [
    "docs",
    "mle_article",
    "LICENSE",
    "README.md",
    "mkdocs.yml",
    "pyproject.toml",
    ".gitignore",
]


def run(*command, cwd, **settings):
    return subprocess.run(
        command, cwd=cwd, env=environment(**settings), capture_output=True, text=True
    )


def command(*arguments, cwd):
    return run(Path(sys.executable).with_name("mle-article"), *arguments, cwd=cwd)


def regenerate(*arguments, cwd):
    return run(sys.executable, ROOT / "scripts/regenerate_figures.py", *arguments, cwd=cwd)


def test_the_script_writes_the_same_figures_as_the_build(real_site, tmp_path):
    done = regenerate(FIGURE, "--out", "one", cwd=tmp_path)
    assert f"[1/1] one/{FIGURE}.png" in done.stderr
    assert [path.name for path in tmp_path.glob("one/*.png")] == [f"{FIGURE}.png"]
    assert regenerate(cwd=tmp_path).returncode == 0
    built = {
        name: data for name, data in snapshot(real_site / "figures").items() if ".json" not in name
    }
    assert {
        name: data for name, data in snapshot(tmp_path / "figures").items() if name[0] != "."
    } == built


def test_an_unknown_figure_is_answered_with_the_known_ones(tmp_path):
    done = regenerate("gausian-mean-likelihood", cwd=tmp_path)
    assert done.returncode == 1
    assert f'did you mean "{FIGURE}"?' in done.stderr
    assert "\n  bernoulli-likelihood\n" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_figure_is_found_as_the_build_finds_it(wiki):
    draws = "def draw(canvas):\n    canvas.subplots().plot([1, 2])\n"
    header = "from mle_article.figures import figure\n"
    wiki.write("examples/old.py", '# @figure("old-plot")\n')
    wiki.write("examples/keyword.py", f'{header}@figure(name="kw-plot")\n{draws}')
    wiki.write("examples/worked_out.py", f'{header}@figure("made" + "-plot")\n{draws}')
    for name in "kw-plot", "made-plot":
        assert command("figures", name, cwd=wiki.root).returncode == 0
        assert (wiki.root / f"figures/{name}.pdf").exists()
    assert 'no figure is called "old-plot"' in command("figures", "old-plot", cwd=wiki.root).stderr


def test_a_retouched_figure_is_not_replaced(wiki):
    assert command("figures", cwd=wiki.root).returncode == 0
    wiki.edit(f"figures/{FIGURE}.svg", "<svg", "<svg id='mine'")
    done = command("figures", cwd=wiki.root)
    assert done.returncode == 1
    assert f"{FIGURE}.svg" in done.stderr
    assert "mine" in (wiki.root / f"figures/{FIGURE}.svg").read_text("utf-8")


def test_the_command_builds_the_site_of_its_folder(wiki):
    wiki.write("docs/page.md", "Our own.")
    assert command("build", cwd=wiki.root).returncode == 0
    assert "Our own." in wiki.article()
    assert not (wiki.site / "concepts").exists()
    wiki.write("mkdocs.yml", "site_name: Another tool's\n")
    assert "does not have mle-article" in command("build", cwd=wiki.root).stderr
    assert "Our own." in wiki.article()


@pytest.fixture
def no_python_path(monkeypatch):
    """Or a checkout that is named there would be run in place of the installed copy."""
    monkeypatch.delenv("PYTHONPATH", raising=False)


def fresh_environment(folder):
    """Returns an installer, for an environment that borrows its libraries from ours."""
    venv.create(folder, symlinks=os.name != "nt")
    borrowed = next(folder.glob("lib/*/site-packages")) / "libraries.pth"
    borrowed.write_text(sysconfig.get_path("purelib"))

    def install(*requirement, cwd=folder):
        options = ["--no-deps", "--no-build-isolation", "--ignore-installed", "--no-compile"]
        done = run(
            folder / "bin/python",
            "-m",
            "pip",
            "install",
            "--no-index",
            *options,
            *requirement,
            cwd=cwd,
        )
        assert done.returncode == 0, done.stderr
        return folder / "bin"

    return install


def small_copy(folder):
    """The project with one page and one example, since building all of ours takes a minute."""
    folder.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    for path in [*folder.glob("docs/**/*.md"), *folder.glob("mle_article/examples/*.py")]:
        if path.name not in {"__init__.py", "gaussian_mean.py"}:
            path.unlink()
    (folder / "docs/index.md").write_text("It is {{ gaussian_mean.mean }}.")
    return folder


@pytest.mark.usefixtures("no_python_path")
@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_the_installed_command_works_in_an_empty_folder(kind, tmp_path):
    source, empty = small_copy(tmp_path / "source"), tmp_path / "empty"
    if kind == "wheel":
        assert run(sys.executable, "-m", "build", "--no-isolation", cwd=source).returncode == 0
        requirement = shutil.copy(next(source.glob("dist/*.whl")), tmp_path)
    else:
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
            assert run("git", *arguments, cwd=source).returncode == 0
        requirement = f"git+{source.as_uri()}"
    installed = fresh_environment(tmp_path / "env")(requirement) / "mle-article"
    shutil.rmtree(source)
    empty.mkdir()
    cache = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    for arguments in (["figures", FIGURE], ["build"]):
        done = run(installed, *arguments, cwd=empty, **cache)
        assert done.returncode == 0, done.stderr
    assert sorted(path.name for path in empty.iterdir()) == ["figures", "site"]
    assert "evidence/gaussian_mean" in (empty / "site/index.html").read_text("utf-8")
    if kind == "git":
        return  # the rest is the same however the files came

    done = run(installed, "build", cwd=empty, **cache)
    assert (done.returncode, "Computed nothing" in done.stderr) == (0, True)
    done = run(installed, "build", "--out", "figures/..", cwd=empty, **cache)
    assert (done.returncode, "did not write" in done.stderr) == (1, True)
    assert (empty / f"figures/{FIGURE}.pdf").exists()
    a_new_site_works_by_itself(installed, tmp_path)


def a_new_site_works_by_itself(installed, tmp_path):
    notes = tmp_path / "notes"
    notes.mkdir()
    assert run(installed, "new", ".", cwd=notes).returncode == 0
    before = snapshot(notes)
    assert "is in use" in run(installed, "new", notes, cwd=tmp_path).stderr
    assert snapshot(notes) == before
    assert b"pip install -r requirements.txt" in before[".github/workflows/site.yml"]

    # As its workflow does it, with nothing but the folder.
    programs = fresh_environment(tmp_path / "runner")("-r", "requirements.txt", cwd=notes)
    build = [programs / "python", "-m", "mkdocs", "build", "--strict"]
    done = run(*build, cwd=notes)
    assert done.returncode == 0, done.stderr
    site = snapshot(notes / "site")
    assert b'class="checked"' in site["index.html"]
    assert b">14.2</a>" in site["compound-interest/index.html"]
    assert "figures/growth.pdf" in site
    home = notes / "docs/index.md"
    home.write_text(home.read_text("utf-8").replace("+2ab+", "+3ab+"), "utf-8")
    assert "docs/index.md:10:" in run(*build, cwd=notes).stderr


@pytest.mark.usefixtures("no_python_path")
def test_the_site_offers_the_fitting_functions_alone(wiki, tmp_path):
    wiki.configure("site_url: https://example.org/stats/\n")
    line = re.search(r"pip install (\S+)", text(wiki.render("!!! install\n    Run this:")))
    wheel = wiki.site / line[1].removeprefix("https://example.org/stats/")
    folders = {"/".join(name.split("/")[:2]) for name in zipfile.ZipFile(wheel).namelist()}
    assert [name for name in folders if ".dist-info" not in name] == ["mle_article/fitting"]
    python = fresh_environment(tmp_path / "env")(wheel) / "python"
    program = (
        "from mle_article import fitting as f; print(f.__file__, f.fit_poisson([1, 3]).estimates)"
    )
    printed = run(python, "-c", program, cwd=tmp_path).stdout
    assert printed.startswith(str(tmp_path / "env"))
    assert "2.0" in printed
    wiki.build("No box.")
    assert not wheel.exists()
