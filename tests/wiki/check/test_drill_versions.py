"""Every version of a drill is checked, and only the first is on the page."""

import json
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.drill_pages import DRILL, EXAMPLE
from tests.projects import snapshot, text

COUNTING = """\
from mpmath import mp
from mle_article.verify import computed, derived, drill, given
numbers = iter([2, 0, 3])

@drill(seed=1, versions=3)
def twos(rng):
    x = given(next(numbers), source="constructed")
    square = computed(x.value**2, check=int(x.exact) * int(x.exact))
    return {"x": x, "square": square, "nine": derived(lambda x: x + 6, x)}
"""


@pytest.fixture(scope="module")
def built(module_wiki):
    wiki = module_wiki
    wiki.write("examples/rolls.py", EXAMPLE)
    wiki.build(DRILL)
    return wiki


@pytest.fixture(scope="module")
def versions(built):
    return json.loads(built.read("drills/page/exercise-three-dice.json"))


def rolls_in(html):
    return re.search(r"Average (\d, \d, \d)", text(html))[1]


def test_each_version_has_its_own_answer_and_working(versions):
    assert len(set(map(rolls_in, versions))) == 4
    for html in versions:
        rolls = rolls_in(html).split(", ")
        low, high = map(float, re.search(r'data-right="(.*?)"', html)[1].split())
        assert (low + high) / 2 == pytest.approx(sum(map(int, rolls)) / 3)
        assert f'data-tex="({"+".join(rolls)})/3' in html


def test_only_the_first_is_on_the_page_or_counted(built, versions):
    assert versions[0] in built.article()
    searched = b"".join(snapshot(built.site / "search").values()).decode()
    assert rolls_in(versions[0]) in searched
    for content in built.read("page/index.html"), searched, built.read("values.json"):
        assert not any(rolls_in(html) in content for html in versions[1:])
    assert built.value("rolls.dice.x")["text"] == rolls_in(versions[0])


def test_every_number_leads_to_evidence_that_folds_the_answer_away(built, versions):
    evidence = built.read("evidence/drills/page/exercise-three-dice.html")
    in_the_open = re.sub(r"(?s)<details.*?</details>", "", evidence)
    for number, html in enumerate(versions, start=1):
        anchors = re.findall(r'"\.\./evidence/drills/page/exercise-three-dice\.html#(.*?)"', html)
        assert {f"{number}.rolls.dice.x", f"{number}.rolls.dice.mean"} <= set(anchors)
        assert all(f'id="{anchor}"' in evidence for anchor in anchors)
        assert rolls_in(html) in in_the_open
    assert "rolls.dice.mean" not in in_the_open
    assert evidence.count("Second route") == 4


def test_a_slip_in_a_later_version_stops_the_build(wiki):
    wiki.write("examples/c.py", COUNTING)
    faults = wiki.faults(
        '!!! exercise "Routine: doubling"\n'
        "    $2\\times {{ c.twos.x }}={{ c.twos.square }}$\n\n"
        "    So {{ c.twos.x }} + {{ c.twos.x }} = {{ c.twos.square }}.\n\n"
        '    !!! answer "It"\n        {{ c.twos.square }}\n\n        - {{ c.twos.nine }}: No.\n\n'
        "Outside, it is the first: ${{ c.twos.x }}+2={{ c.twos.square }}$.\n"
    )
    places = [fault.partition(",")[0] for fault in faults]
    assert places == [f"docs/page.md:{line}: in version 3" for line in (2, 4, 9)]


def test_the_routes_of_every_version_must_agree_and_be_separate(wiki):
    wiki.write("examples/c.py", COUNTING.replace("int(x.exact) * int", "2 * int"))
    wiki.write("examples/d.py", EXAMPLE.replace("int(sum(x.exact)), 3", "x.value.mean()"))
    disagreement, leak = wiki.faults()
    assert disagreement.startswith("examples/c.py:5: in version 3, the routes disagree")
    assert "fed by a first route" in leak


def test_a_tick_leads_to_the_verdict_on_the_version_that_is_shown(wiki):
    wiki.write("examples/c.py", COUNTING)
    wiki.build(
        "$$1+1=2$$\n\n"
        '!!! exercise "Squares"\n'
        "    $${{ c.twos.x }}+6={{ c.twos.nine }}$$\n\n"
        "    ??? solution\n"
        "        $$2+2=4$$\n\n"
        "        $${{ c.twos.x }}^2={{ c.twos.square }}$$\n"
    )

    def verdict(tick):
        path, _, anchor = tick.attrs["href"].removeprefix("../").partition("#")
        view = LexborHTMLParser(wiki.read(path + "index.html" * path.endswith("/")))
        (entry,) = view.css(f'[id="{anchor}"]')
        assert "Tested as arithmetic." in entry.text()
        return entry.css_first("math").text(), entry.parent.tag == "details"

    versions = json.loads(wiki.read("drills/page/exercise-squares.json"))
    for x, html in zip([2, 0, 3], versions, strict=True):
        assert list(map(verdict, LexborHTMLParser(html).css("a.checked"))) == [
            (f"{x}+6={x + 6}", False),
            ("2+2=4", True),
            (f"{x}2={x * x}", True),
        ]
