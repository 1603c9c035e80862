"""Whatever goes wrong, the report is clear and the last site stays whole."""

import ntpath
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from mle_article.records import relative_name
from tests.projects import MKDOCS, differences, environment, mkdocs, snapshot

IMPORTS = "from mle_article.verify import computed\nfrom mle_article.figures import figure\n"


@pytest.mark.parametrize(("flags", "workers"), [([], 2), (["-q"], 1)])
def test_one_run_reports_every_fault_and_keeps_the_old_site(wiki, flags, workers):
    before = snapshot(wiki.site)
    wiki.configure(workers=workers)
    wiki.write(
        "docs/page.md", "---\norder: x\n---\n[[Nowhere]]\n$\\frc$\n{{ a.b }} {{ raises.y }}\n"
    )
    wiki.write(
        "examples/split.py", IMPORTS + "a = computed(1.5, check=1)\nb = computed(2.5, check=2)"
    )
    wiki.write("examples/nan.py", IMPORTS + "a = computed(float('nan'), check=1)")
    wiki.write("examples/raises.py", "def f():\n    return 1 / 0\ny = f()")
    wiki.write("examples/importer.py", "from . import raises")
    wiki.write("examples/syntax.py", "\nx = (")
    wiki.write("examples/exits.py", "print('noise')\nraise SystemExit(0)")
    wiki.write("examples/draws.py", IMPORTS + "@figure('f')\ndef f(canvas):\n    canvas.nope()")
    done = mkdocs(wiki.root, "build", *flags)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    reported = [
        line for line in done.stderr.splitlines() if line.startswith(("docs/", "examples/"))
    ]
    assert [line.partition(": ")[0] for line in reported] == [
        *(f"docs/page.md:{line}" for line in (2, 4, 5, 6)),
        "examples/draws.py:5",
        "examples/exits.py:2",
        "examples/nan.py:3",
        "examples/raises.py:2",
        "examples/split.py:3",
        "examples/split.py:4",
        "examples/syntax.py:2",
    ]
    assert differences(before, snapshot(wiki.site)) == []


def test_a_crashed_worker_is_named_and_the_other_jobs_go_on(wiki):
    wiki.write("examples/crash.py", "import os\nos._exit(3)\n")
    assert wiki.faults("$1=2$")[1:] == [
        "examples/crash.py:1: the worker crashed on this example (exit status 3)"
    ]


def test_an_endless_listing_is_stopped(wiki):
    wiki.configure(seconds_per_job=2)
    (fault,) = wiki.faults("```python\nwhile True: pass\n```")
    assert fault.startswith("docs/page.md:2: this listing ran past the limit of 2 seconds")


def test_endless_output_is_stopped_at_the_limit(wiki):
    listing = 'while True:\n    try: print("x" * 10000)\n    except Exception: pass'
    (fault,) = wiki.faults(f"```python\n{listing}\n```")
    assert fault.endswith("prints more than 20,000 characters")


def test_a_path_on_another_drive_keeps_its_own_name(monkeypatch):
    monkeypatch.setattr(os.path, "relpath", ntpath.relpath)
    assert relative_name("C:/Temp/a.csv", Path("D:/course")) == "C:/Temp/a.csv"


def test_a_killed_build_leaves_the_old_site_and_the_next_one_works(wiki):
    before = snapshot(wiki.site)
    wiki.write("examples/slow.py", "import time\nopen('.started', 'w').close()\ntime.sleep(2)")
    build = subprocess.Popen([*MKDOCS, "build", "-q"], cwd=wiki.root, env=environment())
    while build.poll() is None and not (wiki.root / ".started").exists():
        time.sleep(0.05)
    build.kill()
    assert build.wait() != 0
    assert differences(before, snapshot(wiki.site)) == []
    (wiki.root / "examples/slow.py").unlink()
    wiki.build()
    assert differences(before, snapshot(wiki.site)) == []


def test_a_generator_without_a_seed_is_refused(wiki):
    code = "import numpy as np\nrng = np.random.default_rng()\n"
    wiki.write("examples/chance.py", code)
    faults = wiki.faults(f"```python\n{code}```")
    assert [fault.partition(": give default_rng a seed")[0] for fault in faults] == [
        "docs/page.md:3",
        "examples/chance.py:2",
    ]


def test_the_global_generator_draws_the_same_in_every_build(bare_wiki):
    listing = "```python\nprint(np.random.rand())\n```"
    first = bare_wiki.render(listing)
    shutil.rmtree(bare_wiki.root / ".cache")
    assert bare_wiki.render(listing) == first


def test_an_example_needs_a_name_that_a_page_can_use(wiki):
    wiki.write("examples/my-example.py", "")
    (fault,) = wiki.faults()
    assert fault.startswith("examples/my-example.py:1: name an example with")
