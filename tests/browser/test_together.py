"""Drills, sliders, evidence and printable views on one page: served, printed and on disk."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import served
from tests.drill_pages import DRILL, EXAMPLE

PAGE = f"""\
# Dice

![Bells](figure:density-heights-explorer)
/// figure-caption
Heights.
///

{DRILL}"""
# As a browser does when it prints.
PRINT = "dispatchEvent(new Event('beforeprint'))"


@pytest.fixture(scope="module")
def site(chromium, explorable_wiki):
    wiki = explorable_wiki
    wiki.write("examples/rolls.py", EXAMPLE)
    wiki.write("docs/models/dice.md", PAGE)
    wiki.build()
    return wiki.site


@pytest.fixture(scope="module")
def home(site):
    with served(site) as url:
        yield url


def test_a_drill_s_number_shows_what_it_is_and_leads_to_its_code(tab, home):
    page = tab()
    page.goto(home + "models/dice/")
    page.locator(".exercise a.value").first.hover()
    card = page.get_by_role("dialog", name="Evidence")
    expect(card).to_contain_text("rolls.dice.x")
    expect(card.locator("[id]")).to_have_count(0)
    card.get_by_role("link").click()
    expect(page.locator(":target")).to_contain_text("def dice")


@pytest.mark.parametrize("is_opened", [False, True])
def test_a_page_prints_only_the_solutions_that_were_opened(tab, home, is_opened):
    page = tab()
    page.goto(home + "models/dice/")
    if is_opened:
        page.get_by_text("Solution", exact=True).click()
    page.evaluate(PRINT)
    page.emulate_media(media="print")
    expect(page.locator(".solution .maths")).to_be_visible(visible=is_opened)


def test_a_printable_view_has_a_slider_s_numbers_and_the_address_but_no_evidence(tab, home):
    page = tab()
    page.goto(home + "print/models/")
    expect(page.locator(".readout b").first).to_have_text("0.242")
    expect(page.locator(".imprint")).to_contain_text(home)
    page.goto(home + "print/models/solutions/")
    expect(page.locator(".worked math")).to_be_visible()
    expect(page.locator("a[href*=evidence]")).to_have_count(0)


def test_from_disk_a_drill_is_marked_and_a_view_is_fitted(chromium, site):
    with chromium.new_page() as page:
        page.goto((site / "models/dice/index.html").as_uri())
        right = page.locator("form.answer").get_attribute("data-right").split()[0]
        page.get_by_label("The mean").fill(f"{float(right) + 0.005:.2f}")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Solved")).to_be_checked()
        expect(page.get_by_text("New numbers")).to_have_count(0)
        page.goto((site / "print/models/index.html").as_uri())
        expect(page.get_by_role("button", name="Print")).to_be_visible()
