import json
import re

import pytest
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator

from mle_article.figures import BLUE, FAINT, PAPER, Slider, evenly, figure
from mle_article.figures.render import render
from mle_article.figures.style import DARK_TWIN
from mle_article.verify import derived, given


def contrast(one, other):
    """The ratio that WCAG 2 defines."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in to_rgb(colour)
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("colour", sorted(DARK_TWIN.keys() - {PAPER, FAINT}))
def test_text_is_legible_in_both_palettes(colour):
    assert contrast(colour, PAPER) >= 4.5
    assert contrast(DARK_TWIN[colour], DARK_TWIN[PAPER]) >= 4.5


def test_the_dark_file_has_only_dark_colours_and_the_pdf_is_vector():
    files = render(figure("a")(lambda canvas: canvas.subplots().plot([1, 2]))).files
    colours = set(re.findall(r"#[0-9a-f]{6}\b", files[".dark.svg"].decode()))
    assert DARK_TWIN[BLUE] in colours
    assert colours <= set(DARK_TWIN.values())
    assert b"/Subtype /Image" not in files[".pdf"]
    assert b"/Type3" not in files[".pdf"]


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes: axes.plot([1, 2], color="red"),
        lambda axes: axes.text(0, 0, "a", color="black"),
        lambda axes: axes.fill_between([0, 1], [1, 1], color="black"),
    ],
)
def test_a_colour_without_a_dark_twin_is_refused(draw):
    with pytest.raises(ValueError, match="no twin"):
        dict(render(figure("a")(lambda canvas: draw(canvas.subplots()))).files)


def sliding(readout):
    @figure("a", sliders=[Slider("k", [1, 2, 3], start=2)])
    def drawing(canvas):
        axes = canvas.subplots()
        axes.set(xlim=(0, 1), ylim=(0, 3))

        def frame(k):
            axes.plot([0, 1], [0, k], color=BLUE)
            return {"k": readout(k)}

        return frame

    return drawing


def test_each_frame_holds_only_its_own_curve():
    drawn = render(sliding(lambda k: given(k, source="constructed")))
    data = json.loads(drawn.files[".json"])
    assert data["frames"] == [{"marks": [i], "numbers": [i]} for i in range(3)]
    assert [number[:2] for number in data["numbers"]] == [["k", str(k)] for k in (1, 2, 3)]
    assert [mark.count(BLUE) for mark in data["marks"]] == [1, 1, 1]
    assert BLUE not in data["backdrop"]
    assert drawn.files[".svg"].decode().count(BLUE) == 1
    assert drawn.record.controls.readout == (("k", "2"),)


def test_a_derived_number_names_its_inputs():
    drawn = render(sliding(lambda k: derived(lambda k: 2 * k, given(k, source="constructed"))))
    _, text, _, evidence = json.loads(drawn.files[".json"])["numbers"][2]
    assert (text, evidence[:2]) == ("6", [["Kind", "derived"], ["Inputs", "3 (given)"]])


def test_even_stops_are_the_decimals_that_they_look():
    assert list(map(repr, evenly(-0.1, 0.3, 0.1))) == ["-0.1", "0", "0.1", "0.2", "0.3"]


@pytest.mark.parametrize("bad", [(0, 1, 0.3), (1, 0, 0.5), (0, 1, 0), (0, 1, 1e-9)])
def test_steps_that_miss_the_end_or_are_too_many_are_refused(bad):
    with pytest.raises(ValueError, match="steps of"):
        evenly(*bad)


def test_a_frame_cannot_show_an_unverified_number():
    with pytest.raises(ValueError, match="computed"):
        render(sliding(float))


def test_a_later_figure_cannot_change_the_ticks_of_an_earlier_one():
    shared = MaxNLocator(integer=True)

    def up_to(end):
        def draw(canvas):
            axes = canvas.subplots()
            axes.plot([0, end], [0, 1])
            axes.xaxis.set_major_locator(shared)

        return render(figure("a")(draw))

    alone, followed = up_to(4).files, up_to(4)
    up_to(400)
    assert followed.files == alone
