"""Pictures are written, and leaks sought, while the pages are rendered. No one can tell."""

import threading
import time

import pytest

from mle_article.compute.jobs import Job
from mle_article.compute.pool import Pool
from mle_article.compute.process import Worker
from mle_article.compute.project import Project
from tests.projects import differences, snapshot
from tests.test_mkdocs import eventually, served

DRAWS = """\
import matplotlib
import numpy as np
from mle_article.figures import figure

np.random.seed(7)
@figure("a")
def a(canvas):
    canvas.set_size_inches(4, 2)
    matplotlib.rcParams["axes.unicode_minus"] = {minus}
    canvas.subplots().plot(-np.random.rand(9){colour})
"""
SOUND = DRAWS.format(minus=False, colour="")
RED = DRAWS.format(minus=False, colour=", color='red'")
LEAKS = """\
from fractions import Fraction
from mle_article.verify import computed, given
root = given(2.5, source="constructed").value ** 0.5
a = computed(root, check=Fraction(root))
"""
SHOWS = "![A line](figure:a)\n/// figure-caption\nA line.\n///\n"


def places(faults):
    return [fault.partition(": ")[0] for fault in faults]


def test_late_faults_stop_the_build_alone_or_with_others(bare_wiki):
    bare_wiki.build()
    before = snapshot(bare_wiki.site)
    bare_wiki.write("examples/draws.py", RED)
    bare_wiki.write("examples/leaks.py", LEAKS)
    late = ["examples/draws.py:6", "examples/leaks.py:4"]
    assert places(bare_wiki.faults(SHOWS)) == late
    assert places(bare_wiki.faults("[[Nowhere]]")) == ["docs/page.md:1", *late]
    assert differences(before, snapshot(bare_wiki.site)) == []


def test_a_server_starts_with_a_late_fault_and_sees_it_mended(bare_wiki):
    bare_wiki.write("examples/draws.py", RED)
    bare_wiki.write("docs/page.md", SHOWS)
    with served(bare_wiki) as shows:
        assert eventually(lambda: shows("examples/draws.py:6: "))
        bare_wiki.write("examples/draws.py", SOUND)
        assert eventually(lambda: shows('width="400" height="200"'))


@pytest.fixture
def before_finishing(monkeypatch):
    """Has something done once the examples have run, and before they are finished."""

    def arrange(act):
        def interrupted(pool, jobs, deliver):
            if any(job.task == "finishing" for job in jobs):
                pool.close()  # so that a new worker must take over
                act()
            return start(pool, jobs, deliver)

        monkeypatch.setattr(Pool, "start", interrupted)

    start = Pool.start
    return arrange


def test_a_picture_is_as_its_code_left_it_whoever_finishes_it(bare_wiki, before_finishing):
    bare_wiki.write("examples/draws.py", SOUND)
    bare_wiki.write("examples/minus.py", DRAWS.format(minus=True, colour="").replace('"a"', '"b"'))
    bare_wiki.build(SHOWS)
    pictures = snapshot(bare_wiki.site / "figures")
    assert pictures["a.png"] != pictures["b.png"]
    before_finishing(lambda: None)
    bare_wiki.write("examples/draws.py", SOUND + "# Run again.\n")
    bare_wiki.build()
    assert differences(pictures, snapshot(bare_wiki.site / "figures")) == []


def test_values_and_their_checks_never_come_from_two_versions(bare_wiki, before_finishing):
    bare_wiki.write("examples/leaks.py", LEAKS)
    before_finishing(lambda: bare_wiki.write("examples/leaks.py", ""))
    (fault,) = bare_wiki.faults("{{ leaks.a }}")
    assert fault.startswith("examples/leaks.py:1: this file was saved while")


def test_what_a_listing_sets_ends_with_its_page(bare_wiki):
    sets = "import decimal\ndecimal.getcontext().prec = 2\nnp.seterr(all='raise')"
    bare_wiki.write("docs/a.md", f"```python\n{sets}\n```")
    shows = "import decimal\nprint(decimal.getcontext().prec, np.geterr()['under'])"
    assert "28 ignore" in bare_wiki.render(f"```python\n{shows}\n```")


def test_a_leak_through_another_thread_is_found(bare_wiki):
    code = """\
from concurrent.futures import ThreadPoolExecutor
from mpmath import mp
from mle_article.verify import computed, given
x = given([1.5, 2.5, 4.1], source="constructed")
roots = ThreadPoolExecutor().submit(lambda: x.value**0.5).result()
a = computed(roots.sum(), check=mp.fsum(roots))
"""
    bare_wiki.write("examples/leaks.py", code)
    assert places(bare_wiki.faults()) == ["examples/leaks.py:6"]


def test_a_file_that_an_example_writes_is_no_edit(bare_wiki, before_finishing):
    code = """\
import os
import numpy as np
if not os.path.exists("draws.npy"):
    np.save("draws.npy", [1, 2])
np.savez("results.npz", np.load("draws.npy"))
"""
    bare_wiki.write("examples/writes.py", code)
    bare_wiki.write("results.npz", "from an earlier version")
    before_finishing(lambda: None)
    bare_wiki.build()


def test_a_worker_that_is_just_starting_is_stopped_too(bare_wiki, monkeypatch):
    def spawn_slowly(worker):
        is_starting.set()
        time.sleep(0.2)
        return spawn(worker)

    is_starting, spawn, root = threading.Event(), Worker._spawn, bare_wiki.root
    monkeypatch.setattr(Worker, "_spawn", spawn_slowly)
    bare_wiki.write("examples/writes.py", "open('ran', 'w')")
    folders = {name: root / name for name in ("settings", "docs", "examples", "cache")}
    pool = Pool(Project(**folders, workers=1, seconds_per_job=60))
    pool.start([Job("example", ("writes",), "writes", "writes.py")], lambda *_: None)
    is_starting.wait()
    pool.close()
    assert not (root / "ran").exists()
