"""Explorable figures on a small wiki, and every figure of the real site."""

import gzip
import io
import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops
from playwright.sync_api import expect

from mle_article.figures.style import BLUE, DARK_TWIN
from tests.browser.conftest import served
from tests.projects import Wiki

EXAMPLE = """\
from fractions import Fraction

from mle_article.figures import BLUE, Slider, evenly, figure
from mle_article.verify import computed


@figure("line", sliders=[Slider("slope", evenly(1, 3, 0.25), start=1.5), Slider("lift", [0, 1], 0)])
def line(canvas):
    axes = canvas.subplots()
    axes.set(xlim=(0, 1), ylim=(0, 4))

    def frame(slope, lift):
        axes.axhline(lift + 0.5, color=BLUE, ls=":")
        axes.plot([0, 1], [0, slope], color=BLUE)
        third = computed(slope / 3, check=Fraction(slope) / 3, places=3, about="A <third> along.")
        return {"height": third}

    return frame
"""
PROSE = "Words that push the figure out of sight.\n\n" * 60
FIGURE = "![A line.](figure:line)\n/// figure-caption\nA line.\n///\n\n"
PAGE = f"[Before](index.md)\n\n{PROSE}{FIGURE}{PROSE}"


@pytest.fixture(scope="module")
def small(chromium, tmp_path_factory):
    wiki = Wiki.bare(tmp_path_factory.mktemp("figures"))
    wiki.write("examples/sloping.py", EXAMPLE)
    wiki.build(PAGE)
    with served(wiki.site) as url:
        yield url + "page/"


def opened(page, url):
    page.goto(url)
    page.locator(".explorable").scroll_into_view_if_needed()
    expect(page.locator(".live")).to_be_attached()
    return page.get_by_role("slider", name="slope")


def test_frames_load_late_and_tab_reaches_a_slider_out_of_sight(tab, small):
    page, asked = tab(), []
    page.on("request", lambda sent: asked.append(sent.url))
    page.goto(small)
    page.get_by_role("link", name="Before").focus()
    assert not [url for url in asked if url.endswith("line.json")]
    page.keyboard.press("Tab")
    expect(page.get_by_role("slider", name="slope")).to_be_focused()
    page.keyboard.press("End")
    expect(page.locator(".readout")).to_have_text("height 1.000")
    page.goto(small + "../")
    assert "explore." not in page.content()


def test_only_what_changes_is_redrawn_and_in_the_readers_palette(tab, small):
    page = tab(color_scheme="dark")
    slider = opened(page, small)
    level, line = (mark.element_handle() for mark in page.locator(".moving > *").all())
    slider.press("ArrowRight")
    assert level.evaluate("mark => mark.isConnected")
    assert not line.evaluate("mark => mark.isConnected")
    red, green, blue = bytes.fromhex(DARK_TWIN[BLUE][1:])
    expect(page.locator(".moving path").last).to_have_css("stroke", f"rgb({red}, {green}, {blue})")


def test_a_number_shows_its_evidence_for_the_position_on_screen(tab, small):
    page = tab()
    slider, workings = opened(page, small), page.locator(".workings")
    page.get_by_role("button", name="0.500").press("Enter")
    expect(workings).to_contain_text("height: 0.500. A <third> along.")
    slider.press("Home")
    expect(workings.locator("dt")).to_have_text(["Kind", "First route", "Second route"])
    expect(workings.locator("dd")).to_have_text(["computed", repr(1 / 3), "0." + "3" * 30])
    assert Axe().run(page, context="figure").violations_count == 0
    slider.press("Escape")
    expect(workings).to_be_hidden()
    page.get_by_role("button", name="0.333").click()
    workings.get_by_role("link", name="See the code").click()
    expect(page.locator("span:has(> :target)")).to_contain_text('@figure("line"')
    expect(page.locator("span[id]", has_text="def frame(slope, lift)")).to_be_in_viewport()


def test_downloads_give_the_picture_on_screen_or_say_which(tab, small):
    page = tab(color_scheme="dark")
    slider, links = opened(page, small), page.locator(".figure-links")

    def saved(name):
        with page.expect_download() as download:
            links.get_by_text(name).click()
        picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
        return download.value.suggested_filename, picture

    _, first = saved("PNG for slides")
    slider.press("End")
    expect(links.get_by_text("PNG for slides")).to_be_hidden()
    expect(links.get_by_role("link", name="PDF of the starting picture")).to_be_visible()
    name, moved = saved("PNG of this picture")
    assert (name, moved.size) == ("line_3_0.png", first.size)
    assert moved.getpixel((0, 0)) == (255, 255, 255)

    def top_of_line(picture):
        blue = Image.new("RGB", picture.size, BLUE)
        is_blue = ImageChops.difference(picture, blue).convert("L").point(lambda gap: gap < 3)
        return is_blue.getbbox()[1] / picture.height

    assert top_of_line(moved) < 0.3 < 0.5 < top_of_line(first)
    slider.fill("2")
    expect(links.get_by_role("link", name="PDF for LaTeX")).to_be_visible()


def test_print_gives_the_picture_on_screen_in_light_colours_with_its_numbers(tab, small):
    page = tab(color_scheme="dark")
    slider = opened(page, small)
    slider.press("End")
    page.emulate_media(media="print")
    expect(page.locator(".live")).to_be_visible()
    expect(page.locator(".moving path").last).to_have_css("stroke", "rgb(26, 95, 180)")
    expect(page.get_by_text("slope = 3")).to_be_visible()
    expect(page.get_by_text("1.000")).to_be_visible()
    expect(page.locator(".controls input").first).to_be_hidden()


def test_without_scripts_the_numbers_stay(tab, small):
    page = tab(java_script_enabled=False)
    page.goto(small)
    expect(page.get_by_text("slope = 1.5")).to_be_visible()
    expect(page.get_by_text("0.500")).to_be_visible()
    expect(page.locator(".controls input").first).to_be_hidden()


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=503, body="{}")]
)
def test_a_failed_request_says_so_and_is_tried_again(tab, small, fail):
    page = tab()
    page.clock.install()
    page.route("**/line.json", fail)
    page.goto(small)
    page.get_by_role("slider", name="slope").press("End")
    expect(page.locator(".trouble")).to_contain_text("did not load")
    expect(page.get_by_text("slope = 1.5")).to_be_visible()  # as the picture still is
    page.unroute("**/line.json")
    page.clock.fast_forward(2000)  # past its wait, in milliseconds
    expect(page.locator(".readout")).to_have_text("height 1.000")
    expect(page.locator(".trouble")).to_be_hidden()
    page.problems[:] = [line for line in page.problems if "Failed to load" not in line]


def test_a_finger_slides_or_taps_but_scrolling_changes_nothing(tab, small):
    page = tab(360, has_touch=True, is_mobile=True)
    slider, shown = opened(page, small), page.locator(".controls b").first
    screen = page.context.new_cdp_session(page)

    def swipe(share, across, down):
        box = slider.bounding_box()
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        for step in range(9):
            at = {"x": x + across * step / 8, "y": y + down * step / 8}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(0.5, 170, 4)
    expect(shown).to_have_text("3")
    slider.tap(position={"x": 2, "y": 15})
    expect(shown).to_have_text("1")
    slider.click(position={"x": slider.bounding_box()["width"] / 2, "y": 15})
    expect(shown).to_have_text("2")
    drawn, before = page.locator(".moving > *").last.element_handle(), page.evaluate("scrollY")
    swipe(0.9, 3, -120)
    page.wait_for_function(f"scrollY > {before}")
    expect(slider).to_have_value("4")
    assert drawn.evaluate("mark => mark.isConnected")  # not even for a moment


def test_the_presenting_script_is_small(real_site):
    assert len(gzip.compress((real_site / "assets/wiki/explore.js").read_bytes())) <= 10_000


# Each explorable at each stop of each slider: what must hold, as a list of complaints.
EXPLORE = """() => {
  const complaints = new Set(), header = document.querySelector(".md-header").offsetHeight;
  for (const box of document.querySelectorAll(".explorable")) {
    const [picture, panel] = [...box.children].map((part) => part.getBoundingClientRect());
    const complain = (what) => complaints.add(`${box.firstElementChild.id} ${what}`);
    if (picture.right > panel.left) complain("is not beside its sliders");
    for (const slider of box.querySelectorAll("input")) {
      const seen = new Set(), tracks = new Set();
      for (let stop = 0; stop <= slider.max; stop++) {
        slider.value = stop;
        slider.dispatchEvent(new Event("input"));
        seen.add(box.querySelector(".live").shadowRoot.querySelector(".moving").innerHTML);
        tracks.add(JSON.stringify(slider.getBoundingClientRect()));
        if (header + box.offsetHeight > innerHeight) complain("is taller than the window");
        if (panel.width < box.lastElementChild.scrollWidth - 1) complain("overflows its panel");
      }
      if (seen.size <= slider.max) complain("has stops that draw the same");
      if (tracks.size > 1) complain("moves its slider");
    }
  }
  return [...complaints];
}"""


def test_every_explorable_fits_a_laptops_window(tab, address, real_site):
    """All are set in the home page, since it is loading pages that takes the time."""
    figures = {}
    for file in sorted(real_site.rglob("index.html")):
        for html in re.findall(r"(?s)<figure.*?</figure>", file.read_text("utf-8")):
            if name := re.search(r'id="([^"]*)" data-frames', html):
                figures[name[1]] = html.replace("../", "")
    assert len(figures) == len(list(real_site.glob("figures/*.json"))) >= 5
    home = (real_site / "index.html").read_text("utf-8")
    home = re.sub(r"(?s)<figure.*</figure>", lambda _: "".join(figures.values()), home)
    page = tab()
    page.set_viewport_size({"width": 1366, "height": 650})
    page.route(address, lambda route: route.fulfill(body=home, content_type="text/html"))
    page.goto(address)
    page.evaluate("document.querySelectorAll('.controls input').forEach(one => one.focus())")
    expect(page.locator(".live")).to_have_count(len(figures), timeout=30_000)
    assert page.evaluate(EXPLORE) == []


# Lettering is a group of glyphs that is moved into place.
CLASHES = """([svg, frames]) => {
  document.body.innerHTML = svg;
  const page = document.querySelector("svg").getBoundingClientRect(), found = [];
  for (const [index, frame] of frames.entries()) {
    if (frame) document.querySelector(".moving").innerHTML = frame;
    const lines = [...document.querySelectorAll('g[transform^="translate"]')];
    const boxes = lines.map((line) => line.getBoundingClientRect());
    if (!boxes.length) found.push("no lettering");
    boxes.forEach((a, i) => {
      const where = `frame ${index} at ${Math.round(a.x)}, ${Math.round(a.y)}`;
      if (a.left < page.left || a.right > page.right || a.top < page.top || a.bottom > page.bottom)
        found.push(`cut off in ${where}`);
      const meets = (b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      if (boxes.slice(0, i).some(meets)) found.push(`overlap in ${where}`);
    });
  }
  return found;
}"""


def test_no_lettering_overlaps_or_is_cut_off_in_any_figure_or_frame(tab, real_site):
    page, clashes = tab(), {}
    for png in (real_site / "figures").glob("*.png"):
        svg, frames = png.with_suffix(".svg").read_text("utf-8"), [""]
        if png.with_suffix(".json").exists():
            data = json.loads(png.with_suffix(".json").read_bytes())
            svg = data["backdrop"]
            frames = ["".join(data["marks"][i] for i in one["marks"]) for one in data["frames"]]
        clashes[png.stem] = page.evaluate(CLASHES, [svg, frames])
    assert len(clashes) > 100
    assert {name: found for name, found in clashes.items() if found} == {}


def test_see_the_code_stops_at_the_warning_if_the_code_quotes_an_answer(tab, bare_wiki):
    example = EXAMPLE.replace("    axes = ", "    # It comes to 7351.\n    axes = ")
    bare_wiki.write("examples/sloping.py", example + "total = computed(7351.0, check=7351)\n")
    bare_wiki.build(FIGURE + "??? solution\n    It is {{ sloping.total }}.\n")
    with served(bare_wiki.site) as url:
        page = tab()
        opened(page, url + "page/")
        page.get_by_role("button", name="0.500").click()
        page.get_by_role("link", name="See the code").click()
        expect(page.locator(":target + details > summary")).to_be_in_viewport()
        assert "7351" not in page.locator("article").inner_text()
