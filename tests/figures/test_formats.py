"""Our SVG, PNG and PDF, against Matplotlib's own drawing of the same figure."""

import io
import re
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from PIL import Image, ImageFilter

from mle_article.figures import BLUE, FAINT, GREEN, ORANGE, figure
from mle_article.figures.formats import house_style, settle, still
from mle_article.figures.marks import Clip, Shape, Stroke, Words, record
from mle_article.figures.render import render
from mle_article.figures.svg import Sheet
from mle_article.figures.typesetting import with_variables

X = np.linspace(0, 6, 200)
GRID = np.outer(np.sin(X[::10]), X[::10])
DRAWINGS = {
    "lines": lambda axes: axes.plot(X, np.where(abs(X - 3) < 0.5, np.nan, np.sin(X)), "--", X, X),
    "clipped": lambda axes: (axes.plot(X, np.exp(X**2), "o-"), axes.set_ylim(0, 9)),
    "tints": lambda axes: axes.fill_between(X, np.sin(X), alpha=0.4, ec=ORANGE, lw=3),
    "scatter": lambda axes: axes.scatter(
        [1, 2, 3], [2, 1, 3], [50, 400, 900], [BLUE, GREEN, FAINT]
    ),
    "contours": lambda axes: axes.contourf(GRID, [-2, 0, 2], colors=[BLUE, ORANGE]),
    "image": lambda axes: axes.figure.colorbar(axes.imshow(GRID)),
    "hatch": lambda axes: axes.bar([0, 1], [1, 2], hatch="|", fc="none", ec=BLUE),
}


def blurred(png):
    """Enough to forgive a pixel's difference in where an edge is snapped."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    return np.asarray(picture.filter(ImageFilter.BoxBlur(8)), dtype=int)


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_png_is_what_matplotlib_would_draw(name):
    with house_style():
        canvas = Figure(figsize=(3, 2))
        DRAWINGS[name](canvas.subplots())
        for axes in canvas.axes:
            axes.set(xticks=[], yticks=[])
        settle(canvas)
        files = still(canvas).files()
        canvas.patch.set_visible(True)
        canvas.savefig(theirs := io.BytesIO(), dpi=240)
    # An edge that is one pixel out moves a box of 17 by 255/17; a missing line, by several times.
    assert abs(blurred(files[".png"]) - blurred(theirs.getvalue())).max() <= 32
    ElementTree.fromstring(files[".svg"])


def test_the_pdfs_table_finds_every_object_and_its_page_has_the_line():
    pdf = render(figure("a")(lambda c: c.subplots().plot([1, 2], alpha=0.5))).files[".pdf"]
    table = pdf[int(re.search(rb"startxref\n(\d+)", pdf)[1]) :]
    places = re.findall(rb"(\d{10}) 00000 n \n", table)
    assert len(places) == pdf.count(b"\nendobj\n") >= 4
    for number, place in enumerate(places, start=1):
        assert pdf[int(place) :].startswith(b"%d 0 obj" % number)
    page = zlib.decompress(pdf.partition(b"stream\n")[2].partition(b"\nendstream")[0])
    assert re.search(rb"0.102 0.373 0.706 RG /CA0.500 gs .* m .* l S", page)
    assert b"/CA0.500<</CA 0.500>>" in pdf


@pytest.mark.parametrize("seed", range(5))
def test_the_steps_of_an_svg_path_do_not_drift(seed):
    points = np.random.default_rng(seed).uniform(-300, 300, (500, 2))
    line = Shape(Clip(None, None), Path(points), None, Stroke((1, 1, 1, 1), 1))
    data = re.search(r' d="([^"]*)"', Sheet(1, 1).element(line))[1]
    moves = np.reshape([int(number) for number in re.findall(r"-?\d+", data)], (-1, 2))
    assert abs(moves.cumsum(axis=0) / 10 - points).max() <= 0.05  # half a unit


@pytest.mark.parametrize("seed", range(12))
def test_one_plot_fills_its_figure_and_loses_no_lettering(seed):
    rng = np.random.default_rng(seed)
    with house_style():
        canvas = Figure(figsize=(5, rng.uniform(1.5, 6)))
        axes = canvas.subplots()
        axes.plot(rng.normal(size=9) * 10.0 ** rng.integers(-5, 7), rng.normal(size=9) * 9**seed)
        axes.set(
            **{key: "one\n" * rng.integers(2) + "two" for key in ("title", "xlabel", "ylabel")}
        )
        axes.text(rng.uniform(0.7, 1.1), 0.5, "a label that overhangs", transform=axes.transAxes)
        settle(canvas)
        inked = canvas.get_tightbbox().extents * 72
    margins = (inked - canvas.bbox.extents) * [1, 1, -1, -1]
    assert all(margins >= 0)
    assert all(margins <= 12)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("sample size n", "sample size 𝑛"),
        ("2x + y = h", "2𝑥 + 𝑦 = ℎ"),
        ("Pr(Z > 1), g(α), w₁, p-value", "Pr(𝑍 > 1), 𝑔(α), 𝑤₁, 𝑝-value"),
        ("a = 1, so a is a maximum", "𝑎 = 1, so 𝑎 is a maximum"),
        *[(same, same) for same in ("the model's mean", "31 °F", "weight (g)", "5 s", "i.i.d.")],
        *[(same, same) for same in ("A 95% interval", "Cramér", "Type I error", "I'll")],
    ],
)
def test_a_letter_alone_is_a_variable(typed, shown):
    assert with_variables(typed) == shown


def lettered(text):
    with house_style():
        canvas = Figure()
        (words,) = record(canvas, [canvas.text(0.5, 0.5, text)])
    assert isinstance(words, Words)
    return words.line


def test_a_variable_is_the_same_letter_in_tex_and_out_of_it():
    for plain, tex in ("x", "$x$"), ("θ", r"$\theta$"):
        (one, *_), (other, *_) = lettered(plain).glyphs + lettered(tex).glyphs
        np.testing.assert_array_equal(one.outline.vertices, other.outline.vertices)


def test_a_hat_sits_over_its_letter():
    line = lettered("θ̂")
    letter, hat = (glyph.outline.get_extents().translated(x, y) for glyph, x, y, _ in line.glyphs)
    assert letter.y1 < hat.y0
    assert letter.x0 < hat.intervalx.mean() < letter.x1


def test_a_rare_sign_is_borrowed_and_a_missing_one_is_refused():
    assert len(lettered("Ж☃").glyphs) == 2
    with pytest.raises(UserWarning, match="missing"):
        lettered("尤")


def test_a_figure_is_the_same_whatever_was_drawn_before():
    drawing = figure("a")(lambda canvas: canvas.subplots().set(title="mean μ of $x_i$"))
    first = render(drawing).files
    render(figure("b")(lambda canvas: canvas.subplots().set(title="other $y^2$ words")))
    assert render(drawing).files == first
