from fractions import Fraction

import numpy as np
import pytest

from mle_article.figures import BLUE, Slider, figure
from mle_article.figures.render import render
from mle_article.verify import Unverified, computed, given

THIRD = computed(1 / 3, check=Fraction(1, 3), digits=3)
LEVEL = given(0.95, source="constructed", percent=True)


def drawn(draw):
    return render(figure("a")(lambda canvas: draw(canvas.subplots())))


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes: axes.set_title("MLE = 7.77"),
        lambda axes: axes.set_xlabel("the 95% interval"),
        lambda axes: axes.set_ylabel("95 per cent"),
        lambda axes: axes.text(0, 0, ".5"),
        lambda axes: axes.text(0, 0, "p = 1e-3"),
        lambda axes: axes.text(0, 0, r"$\hat\theta=7{.}77$"),
        lambda axes: axes.text(0, 0, r"$5\%$"),
        lambda axes: axes.annotate(f"{np.sqrt(2):.2f}", (0, 0)),
        lambda axes: axes.legend(axes.plot([0, 1]), ["σ = 2.5"]),
        lambda axes: axes.figure.suptitle("7.77"),
        lambda axes: axes.inset_axes((0, 0, 1, 1)).set_title("7.77"),
        lambda axes: axes.table([["7.77"]]),
        lambda axes: axes.bar_label(axes.bar([0], [2.5])),
        lambda axes: axes.set_title(f"{THIRD.text}%"),
        lambda axes: axes.set(title=THIRD.text, xlabel="p = 0.333"),
    ],
)
def test_a_typed_number_is_refused(draw):
    with pytest.raises(Unverified, match="is typed into the lettering"):
        drawn(draw)


def test_scales_whole_numbers_and_values_are_free():
    def draw(axes):
        grid = np.linspace(0, 1, 9)
        axes.clabel(axes.contour(grid, grid, np.outer(grid, grid), [0.25], colors=BLUE))
        axes.set_xticks([0.25, 0.5], ["25%", "0.5"])
        axes.set(title=f"p = −{THIRD.text}, {LEVEL.text}", xlabel="n = 10, from section 8.4.1")

    assert ".png" in drawn(draw).files


def explorable(title, slider="p", readout="third"):
    @figure("a", sliders=[Slider(slider, [0.25, 0.5], start=0.25)])
    def drawing(canvas):
        axes = canvas.subplots()

        def frame(stop):
            axes.text(0, 0, title(stop))
            return {readout: THIRD}

        return frame

    return render(drawing)


def test_a_frame_may_print_its_own_stop():
    assert explorable(lambda stop: f"{stop}, {stop:.3f} or {stop:.0%}").record.controls


@pytest.mark.parametrize(
    "options",
    [
        {"title": lambda stop: "7.77" if stop == 0.5 else ""},
        {"title": lambda stop: f"{stop / 3:.2f}"},
        {"title": lambda stop: f"{stop:.1f}"},
        {"title": str, "slider": "p, near 0.3"},
        {"title": str, "readout": "95% limit"},
    ],
)
def test_frames_and_their_controls_obey_the_rule(options):
    with pytest.raises(Unverified, match="is typed into the lettering"):
        explorable(**options)


FIGURE = """\
from mle_article.figures import figure
from .sample import mean
TITLE = f"MLE = {mean.text}"
@figure("titled")
def titled(canvas):
    canvas.subplots().set_title(TITLE)
"""
LISTING = """\
```python figure="plot"
import matplotlib.pyplot as plt
from mpmath import mp
from mle_article.examples.sample import mean
assert mp.dps == 50
plt.title(f"mean {mean.value:.2f}")
```

![A plot.](figure:plot)
/// figure-caption
A plot.
///
"""


def test_the_build_stops_for_lettering_in_examples_and_listings(wiki):
    wiki.write("examples/titled.py", FIGURE)
    wiki.build(LISTING)
    wiki.edit("examples/titled.py", "{mean.text}", "7.77")
    listing, example = wiki.faults(LISTING.replace("{mean.value:.2f}", "2.33"))
    assert listing.startswith("docs/page.md:2: 2.33 is typed into the lettering")
    assert example.startswith("examples/titled.py:4: 7.77 is typed into the lettering")
