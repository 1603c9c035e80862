"""A warm build is never stale, and does no more than it must."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.projects import ROOT, Wiki, differences, environment, mkdocs, snapshot

READER = """\
from pathlib import Path
import helper
from mle_article.verify import given
from . import sample

total = sum(int(file.read_text()) for file in Path("data").glob("*.txt"))
number = given(total + helper.EXTRA + sample.SHIFT, source="constructed")
"""

# Every way to read a number, as an expression, with the file that holds it.
WAYS = {
    "data/a.db": "sqlite3.connect('data/a.db').execute('select * from t').fetchone()[0]",
    ".data/b.db": "sqlite3.connect('.data/b.db').execute('select * from t').fetchone()[0]",
    "data/c.bin": "from_c(b'data/c.bin')",
    "docs/c.bin": "from_c(b'docs/c.bin')",
    "data/maybe.csv": "Path('data/maybe.csv').exists()",
    "docs/maybe.md": "os.path.exists('docs/maybe.md')",
    "docs/sized.md": "sum(file.stat().st_size for file in Path('docs').glob('size*'))",
    "examples/_local.py": "optional()",
}
WAYS_OF_READING = """\
import ctypes, os, sqlite3
from pathlib import Path


def from_c(path):
    library, byte = ctypes.CDLL(None), ctypes.create_string_buffer(1)
    library.read(library.open(path, 0), byte, 1)
    return ord(byte.raw)


def optional():
    try:
        from mle_article.examples._local import v
    except ImportError:
        return 0
    return v
"""
VALUE = "from mle_article.verify import given\nm = given({}, source='files')"
SCOPE = """\
from mle_article.formulas import scope
@scope
def files(draw):
    "What the files hold."
    return dict(m={})
"""
CLAIM = "$$m={}$$ {{check=setting.files}}"


def store(wiki, name, number):
    """So that the way of reading `name` gives another result."""
    path = wiki.root / name
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".db":
        with closing(sqlite3.connect(path)) as database:
            database.executescript(f"drop table if exists t; create table t as select {number}")
    elif path.suffix == ".bin":
        path.write_bytes(bytes([number]))
    else:
        path.write_text(f"v = {number}" + "0" * number)


@pytest.fixture
def reader(light_wiki):
    """A wiki with an example that imports another, imports a helper and reads a folder."""
    wiki = light_wiki
    wiki.write("examples/bystander.py", "")
    wiki.write("examples/reader.py", READER)
    wiki.write("helper.py", "EXTRA = 10\n")
    wiki.write("data/a.txt", "100")
    wiki.build("It is {{ reader.number }}.")
    return wiki


def edit_in_disguise(path, old, new):
    """Change a file, keeping its size and its time."""
    before = path.stat()
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_an_edit_reruns_just_what_depends_on_it_whatever_the_timestamps(reader):
    subprocess.run([sys.executable, "-m", "compileall", "-q", reader.root], check=True)
    for name, old, new, number, reruns in [
        ("helper.py", "10", "20", "120", "1 example;"),
        ("data/a.txt", "100", "200", "220", "3 examples,"),
        ("examples/_settings.py", "0", "3", "223", "2 examples;"),
        ("examples/reader.py", "total +", "total -", "183", "1 example;"),
        ("docs/page.md", "It is", "So is", "183", "nothing;"),
    ]:
        edit_in_disguise(reader.root / name, old, new)
        reader.build()
        assert f">{number}</a>" in reader.article()
        assert reader.summary.startswith(f"Computed {reruns}")
    reader.write("data/b.txt", "1")
    reader.build()
    assert reader.value("reader.number")["value"] == 184


def test_a_verdict_is_retested_when_its_scope_changes_but_not_when_it_moves(wiki):
    formula = "$$\\hat\\mu=\\bar x$$ {check=gaussian_mean.any_data}"
    wiki.build(formula)
    wiki.build("Moved down.\n\n" + formula)
    assert wiki.summary.startswith("Computed nothing")
    wiki.edit("examples/gaussian_mean.py", "mp.npdf(xi, mu, 1)", "mp.npdf(xi, 2 * mu, 1)")
    assert wiki.faults()[0].startswith("docs/page.md:3: ")


def test_an_edit_to_the_package_or_a_library_reruns_everything(light_wiki, tmp_path):
    package = shutil.copytree(ROOT / "mle_article", tmp_path / "path/mle_article")
    path = {"PYTHONPATH": str(package.parent)}
    assert "Computed nothing" in mkdocs(light_wiki.root, "build", **path).stderr
    edit_in_disguise(package / "verify/kinds.py", "digits: int = 6", "digits: int = 4")
    assert "reused nothing" in mkdocs(light_wiki.root, "build", **path).stderr
    assert light_wiki.value("sample.mean")["text"] == "2.333"
    (package.parent / "library-2.0.dist-info").mkdir()
    assert "reused nothing" in mkdocs(light_wiki.root, "build", **path).stderr


def test_a_dirty_build_shows_the_new_value(wiki):
    wiki.build("It is {{ sample.mean }}.")
    wiki.write("examples/_settings.py", "SHIFT = 1\n")
    assert mkdocs(wiki.root, "build", "--dirty").returncode == 0
    assert ">3.33333</a>" in wiki.article()


def test_a_prose_edit_loads_no_numerical_library(wiki):
    wiki.edit("docs/likelihood-function.md", "The", "A")
    log = mkdocs(wiki.root, "build", PYTHONPROFILEIMPORTTIME="1").stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "markdown" in imported
    assert not imported & {"numpy", "scipy", "matplotlib", "mpmath"}


def test_after_random_edits_a_warm_build_equals_a_cold_one(reader, tmp_path):
    rng = random.Random(0)

    def rename():
        old = next(reader.root.glob("examples/reader*.py"))
        old.rename(old.with_stem(old.stem + "x"))
        reader.edit("docs/page.md", f" {old.stem}.", f" {old.stem}x.")

    edits = [
        lambda: reader.edit("docs/page.md", "is", f"is [[likelihood]] ${rng.randrange(9)}<9$"),
        lambda: reader.write(f"data/{rng.choice('ab')}.txt", str(rng.randrange(999))),
        lambda: reader.write("helper.py", f"EXTRA = {rng.randrange(10, 99)}\n"),
        lambda: reader.write("examples/_settings.py", f"SHIFT = {rng.randrange(9)}\n"),
        lambda: (reader.root / "docs/models/cramer-rao.md").unlink(),
        lambda: (reader.root / "data/a.txt").unlink(),
        rename,
    ]
    for step, edit in enumerate(rng.sample(edits, len(edits))):
        edit()
        reader.build()
        skip = shutil.ignore_patterns(".cache", "site")
        cold = Wiki(shutil.copytree(reader.root, tmp_path / f"cold{step}", ignore=skip))
        cold.build()
        assert cold.summary.endswith("reused nothing")
        assert differences(snapshot(reader.site), snapshot(cold.site)) == []


def test_a_warm_build_sees_a_change_however_it_is_read(bare_wiki):
    """By an example, a scope and a listing, of which none uses another."""
    wiki, total = bare_wiki, " + ".join(f"int({way})" for way in WAYS.values())
    for name in WAYS:
        if name.endswith((".db", ".bin")):
            store(wiki, name, 1)
    wiki.write("examples/value.py", WAYS_OF_READING + VALUE.format(total))
    wiki.write("examples/setting.py", WAYS_OF_READING + SCOPE.format(total))
    listing = f"{WAYS_OF_READING}\nos.chdir({str(wiki.root)!r})\nprint({total})"
    wiki.write("docs/listing.md", f"```python\n{listing}\n```")
    wiki.write("docs/value.md", "{{ value.m }}")
    expected = 4
    wiki.build(CLAIM.format(expected))
    for name in random.Random(0).sample(list(WAYS), len(WAYS)):
        store(wiki, name, 2)
        expected += {"docs/sized.md": 7, "examples/_local.py": 200}.get(name, 1)
        # The new claim is tested beside the old, so that mending the old starts no worker.
        wiki.write("docs/index.md", CLAIM.format(expected))
        assert [fault.partition(": ")[0] for fault in wiki.faults()] == ["docs/page.md:1"], name
        wiki.build(CLAIM.format(expected))
        for page in "value", "listing":
            assert f">{expected}</" in wiki.body(page), (name, page)


def test_a_page_read_by_another_program_is_seen_too(bare_wiki):
    command = "subprocess.check_output(['cat', 'docs/page.md'])"
    bare_wiki.write(
        "examples/reads.py",
        "import subprocess\nfrom mle_article.verify import given\n"
        f"m = given(len({command}), source='s')",
    )
    for page in "{{ reads.m }}", "{{ reads.m }}...":
        assert f">{len(page)}</a>" in bare_wiki.render(page)


def test_new_pages_examples_and_editors_files_cost_only_themselves(wiki):
    for name in "docs/new.md", "docs/.new.md.swp", "docs/new.md~", "env/pyvenv.cfg", "env/lib/a.py":
        wiki.write(name, "New.")
    wiki.write("examples/new.py", "")
    wiki.build()
    assert wiki.summary.startswith("Computed 1 example;")


def test_cold_builds_are_identical_wherever_and_however_they_run(tmp_path):
    sites = []
    for workers, folder, zone in [(1, "a", "UTC"), (3, "deep/é b", "Pacific/Auckland")]:
        wiki = Wiki.create(tmp_path / folder)
        wiki.configure(workers=workers)
        wiki.write("docs/page.md", "![Curve](curve.svg)\n\n```python\nprint({*'abcdef'})\n```")
        settings = {"TZ": zone, "PYTHONHASHSEED": str(workers), "SOURCE_DATE_EPOCH": "1000000000"}
        assert mkdocs(wiki.root, "build", **settings).returncode == 0
        sites.append(snapshot(wiki.site))
    assert differences(*sites) == []
    assert "figures/gaussian-mean-likelihood.pdf" in sites[0]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:50], lambda data: data.replace(b"2.33333", b"2.99999")]
)
def test_a_damaged_cache_is_computed_afresh(light_wiki, damage):
    before, file = snapshot(light_wiki.site), light_wiki.root / ".cache/mle-article/outcomes"
    file.write_bytes(damage(file.read_bytes()))
    light_wiki.build()
    assert light_wiki.summary.endswith("reused nothing")
    assert differences(before, snapshot(light_wiki.site)) == []


def test_a_cache_that_cannot_be_written_does_no_harm(light_wiki):
    light_wiki.configure(cache="mkdocs.yml/cache")  # not even root can make a folder inside a file
    light_wiki.build("{{ sample.mean }}")
    assert ">2.33333</a>" in light_wiki.article()


def test_the_cache_forgets_what_the_site_no_longer_needs(wiki):
    def size():
        return sum(map(len, snapshot(wiki.root / ".cache").values()))

    # A first round, since a pickle shares less once its parts come from different builds.
    wiki.build("$0<2$")
    wiki.build("Plain.")
    before = size()
    wiki.build(" ".join(f"${k}<{k + 1}$" for k in range(50)))
    grown = size()
    wiki.build("Plain.")
    assert size() - before < (grown - before) / 10


def test_two_builds_at_once_both_end_well(light_wiki):
    before = snapshot(light_wiki.site)
    shutil.rmtree(light_wiki.root / ".cache")
    command = [sys.executable, "-m", "mkdocs", "build", "-q"]
    builds = [subprocess.Popen(command, cwd=light_wiki.root, env=environment()) for _ in range(2)]
    assert [build.wait(timeout=120) for build in builds] == [0, 0]
    assert differences(before, snapshot(light_wiki.site)) == []
