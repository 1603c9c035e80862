"""What must hold on every page: phones, both palettes, no scripts, print and weight."""

import io
import random
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from mle_article.figures.style import SMALLEST_TEXT, WIDTH

MAIN = "maximum-likelihood-estimator/"
OPEN_ALL = "document.querySelectorAll('details').forEach(box => box.open = true)"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
GENERATED = ("evidence/", "source/", "print/")
SHARDS = 32  # so that progress shows, and that no worker is left alone for long at the end
PHONE, DESKTOP = (360, "dark"), (1280, "light")
OF_EACH_GENERATED_KIND = 1  # on each screen


@cache
def page_urls(site):
    files = sorted(site.rglob("index.html"))
    real = [file for file in files if 'http-equiv="refresh"' not in file.read_text("utf-8")]
    return [file.relative_to(site).as_posix().removesuffix("index.html") for file in real]


def flaws(tab, address, urls, screen):
    (width, scheme), axe, found = screen, Axe(), []
    page = tab(width, color_scheme=scheme)
    for url in urls:
        page.goto(address + url)
        page.evaluate(OPEN_ALL)
        if page.evaluate(OVERFLOW) > 0:
            found.append((url, "scrolls sideways"))
        for flaw in axe.run(page).response["violations"]:
            found.append((url, flaw["id"], flaw["nodes"][0]["html"][:120]))
    return found


# The theme, the colours and the inside of maths are the same on every page, and are most of axe's
# work. So each article is set in one loaded page, and those are left to the tests of whole pages.
ONE_ARTICLE = f"""async ([url, withAxe]) => {{
    const html = await (await fetch(url)).text();
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    article.querySelectorAll("link, script").forEach(part => part.remove());
    article.querySelectorAll("img").forEach(x => x.src = new URL(x.getAttribute("src"), url));
    document.querySelector("article").replaceWith(article);
    {OPEN_ALL};
    const found = {OVERFLOW} > 0 ? ["scrolls sideways"] : [];
    if (!withAxe) return found;
    for (const maths of article.querySelectorAll("math")) {{
        const {{ width, height }} = maths.getBoundingClientRect();
        maths.dataset.size = `width: ${{width}}px; height: ${{height}}px`;
    }}
    for (const maths of article.querySelectorAll("math")) {{
        maths.style.cssText = maths.dataset.size;
        maths.textContent = maths.textContent;
    }}
    const off = {{ enabled: false }};
    const rules = {{ "color-contrast": off, "link-in-text-block": off }};
    const {{ violations }} = await axe.run(article, {{ rules, resultTypes: ["violations"] }});
    return [...found, ...violations.map(flaw => `${{flaw.id}}: ${{flaw.nodes[0].html}}`)];
}}"""


def test_every_article_fits_a_phone_and_one_of_each_topic_passes_axe(tab, address, real_site):
    """The sweep runs axe on all the others."""
    urls = [url for url in page_urls(real_site) if not url.startswith(GENERATED)]
    by_size = sorted(urls, key=lambda url: (real_site / url / "index.html").stat().st_size)
    longest = {url.partition("/")[0]: url for url in by_size}.values()
    assert len(longest) > 10
    page = tab(360, color_scheme="dark")
    page.goto(address + MAIN)
    page.add_style_tag(url=address + "assets/wiki/answers.css")
    page.evaluate("document.querySelectorAll('.md-sidebar').forEach(x => x.remove())")
    page.evaluate(Axe().axe_script)
    found = {url: page.evaluate(ONE_ARTICLE, [address + url, url in longest]) for url in urls}
    assert {url: flaws for url, flaws in found.items() if flaws} == {}


@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
def test_a_few_pages_of_each_kind_pass_whole(tab, address, real_site, screen):
    urls = [MAIN] if screen == PHONE else ["", "print/"]
    for kind in "evidence/", "source/":
        of_kind = [url for url in page_urls(real_site) if url.startswith(kind)]
        urls += random.Random(screen[0]).sample(of_kind, OF_EACH_GENERATED_KIND)
    assert flaws(tab, address, urls, screen) == []


@pytest.mark.sweep
@pytest.mark.parametrize("shard", range(SHARDS))
@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
def test_every_page_passes_whole(tab, address, real_site, screen, shard):
    assert flaws(tab, address, page_urls(real_site)[shard::SHARDS], screen) == []


def test_the_palette_follows_the_system_and_has_a_toggle(tab, address):
    page = tab(color_scheme="dark")
    page.goto(address + MAIN)
    figure = page.locator("#figure-bernoulli-likelihood")
    expect(figure.locator("img.dark")).to_be_visible()
    expect(figure.locator("img.light")).to_be_hidden()
    page.get_by_title("Switch to light mode").click()
    expect(figure.locator("img.light")).to_be_visible()
    page.goto(address + "evidence/bernoulli/")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")


def test_figure_text_is_legible_on_a_phone(tab, address):
    page = tab(360)
    page.goto(address + MAIN)
    shown = page.locator(".picture").first.bounding_box()["width"]
    assert SMALLEST_TEXT * shown / (72 * WIDTH) >= 10


def test_all_is_there_without_scripts_and_evidence_is_one_key_away(tab, address):
    page = tab(java_script_enabled=False)
    page.goto(address + "concepts/likelihood-function/")
    expect(page.locator("[data-frames] img.light")).to_be_visible()
    expect(page.locator(".controls input")).to_be_hidden()
    page.goto(address + "mle/")
    page.wait_for_url(address + MAIN)
    expect(page.locator("math[display=block]").first).to_be_visible()
    page.locator(".display a.value", has_text="0.135335").press("Enter")
    expect(page.locator(":target")).to_contain_text("Second route")
    page.go_back()
    page.locator("a.checked").first.press("Enter")
    expect(page.locator(":target")).to_contain_text("seeded points")


def test_print_shows_the_light_figure_and_no_furniture(tab, address):
    page = tab(color_scheme="dark")
    page.goto(address + "concepts/likelihood-function/")
    page.locator("[data-frames]").scroll_into_view_if_needed()
    expect(page.locator(".live")).to_be_attached()
    page.emulate_media(media="print")
    expect(page.locator(".live")).to_be_visible()
    for furniture in (".controls input", ".md-header", ".backlinks", ".md-sidebar--primary"):
        expect(page.locator(furniture)).to_be_hidden()
    expect(page.locator("tbody tr").first).to_have_css("border-bottom-style", "solid")


@pytest.mark.parametrize("width", [360, 1280])
def test_the_main_article_is_light_and_still(tab, address, width):
    page, sizes = tab(width), {}
    page.on("response", lambda got: sizes.update({got.url: int(got.headers["content-length"])}))
    page.add_init_script(
        "window.shift = 0; new PerformanceObserver(seen => seen.getEntries()"
        ".forEach(entry => shift += entry.value)).observe({type: 'layout-shift', buffered: true})"
    )
    page.goto(address + MAIN)
    for picture in page.locator(".picture").all():
        picture.scroll_into_view_if_needed()
    page.wait_for_load_state("networkidle")
    assert any(url.endswith(".woff2") for url in sizes)
    assert sum(sizes.values()) <= 200_000
    assert page.evaluate("shift") < 0.05


def test_a_wrong_address_offers_ways_on(tab, address):
    page = tab()
    page.goto(address + "no/such/page/")
    page.problems.clear()  # the console reports the 404 itself
    assert Axe().run(page).violations_count == 0
    page.locator("article").get_by_text("Maximum-likelihood estimator").click()
    page.wait_for_url(address + MAIN)


def test_wide_formulas_scroll_by_themselves(tab, wiki, wiki_address):
    tex = r"\ell(\mu)=-2\log(2\pi)" + "".join(rf"-\tfrac12({x}-\mu)^2" for x in (-1, 0, 2, 3))
    wiki.build(f"$${tex}$$ {{check=gaussian_mean.constructed}}\n\nInline: ${tex}$.\n")
    page = tab(360)
    page.goto(wiki_address + "page/")
    assert page.evaluate(OVERFLOW) == 0
    ends = """box => [0, 9999].map(left => {
        box.scrollLeft = left;
        return box.querySelector('math').getBoundingClientRect()[left ? 'right' : 'left'];
    })"""
    boxes = page.locator("article [tabindex]:has(math)").all()
    assert [0 <= end <= 360 for box in boxes for end in box.evaluate(ends)] == [True] * 4


def test_an_authors_own_drawing_is_no_white_slab_in_the_dark(tab, wiki, wiki_address):
    wiki.build("![Curve](curve.svg)")
    page = tab(color_scheme="dark")
    page.goto(wiki_address + "page/")
    shot = Image.open(io.BytesIO(page.get_by_alt_text("Curve").screenshot())).convert("L")
    assert shot.getpixel((10, 30)) < 50
    assert shot.getpixel((45, 30)) > 200


def test_a_site_names_its_repository_and_its_download_without_asking_anyone(
    tab, wiki, wiki_address
):
    wiki.configure("repo_url: https://github.com/example/notes\n")
    wiki.build("!!! install\n    Run this:")
    page = tab()
    page.route("https://**", lambda route: route.abort())  # and `tab` would fail the test
    page.goto(wiki_address + "page/", wait_until="networkidle")
    expect(page.locator("header a.md-source")).to_be_visible()
    assert page.inner_text("article code").startswith(f"pip install {wiki_address}downloads/")
