"""Our shortcuts through Pygments' rules for Python change no colour."""

import random
from keyword import kwlist, softkwlist

import pytest
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from mle_article import PACKAGE
from mle_article.highlight import highlighted_lines

PIECES = [
    *kwlist,
    *softkwlist,
    *["x", "x1", "f", "rb", "lazy", "sum", "self", "ValueError", "__init__", "__name__"],
    *["θ", "x·y", "1", "1e", "0x"],
    *["==", ":=", "!=", "**", "->", "'''", '"""'],
    *"()[]{}.,:;=+-*/<>@#'\"\\\t",
    *[" ", "    ", "\n", "."] * 12,
]


def assert_coloured_as_by_pygments(code):
    html = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    assert "\n".join(highlighted_lines(code, "python")) + "\n" == html, code


@pytest.mark.parametrize("file", ["examples/ratio_test.py", "figures/svg.py", "highlight.py"])
def test_real_code_is_coloured_as_by_pygments(file):
    assert_coloured_as_by_pygments((PACKAGE / file).read_text(encoding="utf-8"))


def test_any_jumble_is_coloured_as_by_pygments():
    chance = random.Random(0)
    for _ in range(1000):
        assert_coloured_as_by_pygments("".join(chance.choices(PIECES, k=12)))


def test_an_unknown_language_is_plain():
    assert highlighted_lines("a < b\nc\n", "no-such-language") == ("a &lt; b", "c")
