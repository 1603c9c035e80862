"""A statement's needs are followed into other modules, however those are imported."""

import pytest

from mle_article.compute.statements import statements_for
from mle_article.wiki.check.statements import needed_by

HELPER = "STEP = 1\ndef f(): return g()\ndef g(): return STEP\ndef unused(): pass\n"


def names_behind_the_last(folder, source):
    (folder / "_helper.py").write_text(HELPER)
    (folder / "between.py").write_text("from ._helper import f as passed_on\n")
    (folder / "sheet.py").write_text(source, encoding="utf-8-sig", newline="\r\n")
    statements = statements_for("sheet", folder)
    last = max(place for place in statements if place[0] == "sheet")
    behind = (statements[place] for place in needed_by([last], statements) - {last})
    return {name for one in behind if not one.is_import for name in one.names}


@pytest.mark.parametrize(
    "source",
    [
        "from ._helper import f\nv = f()",
        "from ._helper import *\nv = f()",
        "from . import _helper as h\nv = h.f().real",
        "import mle_article.examples._helper\nv = mle_article.examples._helper.f()",
        "from mle_article.examples.between import passed_on\nv = passed_on()",
        "try:\n    from ._helper import f\nexcept ImportError:\n    pass\nv = f()",
        "def v():\n    from ._helper import f\n    return f()",
    ],
)
def test_every_way_of_importing_is_followed(tmp_path, source):
    assert names_behind_the_last(tmp_path, source) == {"f", "g", "STEP"}


def test_what_fills_a_name_is_needed_and_a_namesake_is_not(tmp_path):
    source = (
        "a = {0: []}\nb = 1\na[0].append(b)\nc = []\nd = 2\n"
        "for k in [1]:\n    c.append(k)\nfor k in a:\n    v = lambda d: d + k\n"
    )
    assert names_behind_the_last(tmp_path, source) == {"a", "b"}


def test_statements_that_share_a_line_are_told_apart(tmp_path):
    source = "é = 'θ'; b = 2; c = (\n    é); d = b\n\f\n@c\ndef v(): pass\n"
    assert names_behind_the_last(tmp_path, source) == {"c", "é"}


def test_an_edited_helper_is_read_again(tmp_path):
    (tmp_path / "sheet.py").write_text("from ._helper import f\nv = f\n")
    for source, place in ("f = 1\ng = 2\n", ("_helper", 0)), ("g = 1\nf = 2\n", ("_helper", 1)):
        (tmp_path / "_helper.py").write_text(source)
        assert statements_for("sheet", tmp_path)["sheet", 1].needs == (place, ("sheet", 0))
