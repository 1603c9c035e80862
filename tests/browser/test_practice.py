"""Drills, the list of exercises, and the ticks that a browser remembers."""

import json
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import served
from tests.drill_pages import DRILL, EXAMPLE

PROOF = '!!! exercise "Harder: a proof"\n    Prove it.\n'
PAIR = """\
!!! exercise "Exam: two parts"
    !!! answer "First"
        {{ sample.x.0 }}

    !!! answer "Second"
        {{ sample.x.1 }}
"""
BLOCK_STORAGE = """
for (const name of ["getItem", "setItem", "removeItem"]) {
  const allowed = Storage.prototype[name];
  Storage.prototype[name] = function (key, ...rest) {
    if (key.startsWith("mle-article")) throw new DOMException("", "SecurityError");
    return allowed.call(this, key, ...rest);
  };
}
"""


@pytest.fixture(scope="module")
def site(chromium, module_wiki):
    """With a second site below it, in which the same exercises have changed places."""
    wiki = module_wiki
    wiki.write("examples/rolls.py", EXAMPLE)
    wiki.write("docs/all.md", "---\nappendix: exercises\n---\n")
    wiki.write("docs/models/dice.md", DRILL)
    wiki.build(f"{PROOF}\n{PAIR}")
    folder = shutil.copytree(wiki.site, wiki.root.parent / "served")
    wiki.build(f"{PAIR}\n{PROOF}")
    shutil.copytree(wiki.site, folder / "other")
    shutil.copytree(wiki.site / "page", folder / "reordered")
    with served(folder) as url:
        yield url


def answer(page, label, number):
    page.get_by_label(label).fill(str(number))
    page.keyboard.press("Enter")


def test_a_drill_goes_through_its_versions_by_keyboard(tab, site):
    page, requests = tab(360), []
    page.on("request", lambda sent: "/drills/" in sent.url and requests.append(sent.url))
    page.goto(site + "models/dice/")
    assert requests == []
    button, data, seen = (
        page.get_by_role("button", name="New numbers"),
        page.locator("p > a.value").first,
        [],
    )
    for _ in range(4):
        seen.append(data.inner_text())
        total = sum(json.loads(f"[{seen[-1]}]"))
        answer(page, "The mean", total)
        expect(page.locator("form.answer")).to_contain_text("That is the total")
        answer(page, "The mean", f"{total}/3")
        expect(page.locator("form.answer")).to_contain_text("Right")
        page.locator("summary", has_text="Solution").press("Enter")
        button.press("Enter")
        expect(data).not_to_have_text(seen[-1])
        expect(button).to_be_focused()
        expect(page.get_by_label("The mean")).to_be_empty()
        assert page.locator(".solution[open]").count() == 0
    assert (len(set(seen)), len(requests)) == (4, 1)
    expect(page.get_by_label("Solved")).to_be_checked()
    assert Axe().run(page, "article").violations_count == 0


@pytest.mark.parametrize("failure", [{"status": 503}, {"body": "<p>Sign in to this network"}])
def test_a_failed_request_says_so_and_can_be_retried(tab, site, failure):
    page = tab()
    page.route("**/drills/**", lambda route: route.fulfill(**failure), times=1)
    page.goto(site + "models/dice/")
    page.get_by_role("button", name="New numbers").click()
    expect(page.locator(".exercise")).to_contain_text("did not load")
    expect(page.get_by_label("The mean")).to_be_visible()
    page.get_by_role("button", name="New numbers").click()
    expect(page.locator(".exercise")).to_contain_text("of 4")
    page.problems[:] = [line for line in page.problems if "503" not in line]


def test_ticks_are_earned_remembered_undone_and_cleared(tab, site):
    page = tab()
    page.goto(site + "page/")
    pair, proof = (page.locator(f"#exercise-{x} [type=checkbox]") for x in ("two-parts", "a-proof"))
    answer(page, "First", 1)
    answer(page, "Second", 3)
    expect(pair).to_be_hidden()
    answer(page, "Second", 2)
    expect(pair).to_be_checked()
    page.goto(site + "reordered/")
    expect(pair).to_be_checked()
    expect(proof).not_to_be_checked()
    proof.press("Space")

    page.goto(site + "other/all/")
    expect(page.locator("form.narrow")).to_contain_text("0 solved")
    page.get_by_label("Solved: Harder").check()
    page.goto(site + "all/")
    form = page.locator("form.narrow")
    expect(form).to_contain_text("2 solved")
    form.get_by_role("button", name="Clear").press("Enter")
    expect(form).to_contain_text("0 solved")
    form.get_by_role("button", name="Restore").press("Enter")
    page.get_by_label("Solved: Exam").press("Space")
    expect(page.get_by_role("link", name="Exam: two parts")).to_be_focused()
    page.reload()
    expect(form).to_contain_text("1 solved")
    form.get_by_role("button", name="Clear").click()
    page.goto(site + "other/all/")
    expect(form).to_contain_text("1 solved")


def test_the_list_is_narrowed_and_leads_to_each_exercise(tab, site):
    page = tab(360)
    page.goto(site + "all/")
    shown = page.locator(".exercises dd:visible")
    expect(shown).to_have_count(3)
    assert Axe().run(page, "article").violations_count == 0
    page.get_by_label("Difficulty").press("ArrowDown")
    expect(shown).to_have_text(["Routine: three dice"])
    page.get_by_label("Topic", exact=True).select_option("Page")
    expect(page.locator("form.narrow")).to_contain_text("No exercise matches")
    page.get_by_label("Difficulty").select_option("Exam")
    shown.get_by_role("link").click()
    expect(page.locator(":target")).to_contain_text("two parts")
    page.go_back()
    expect(shown).to_have_text(["Exam: two parts"])
    expect(page.locator(".exercises dt:visible")).to_have_text(["Page"])


def test_blocked_storage_only_loses_the_memory(tab, site):
    page = tab()
    page.add_init_script(BLOCK_STORAGE)
    page.goto(site + "all/")
    page.get_by_label("Solved: Harder").check()
    page.get_by_label("Progress").select_option("Solved")
    page.get_by_label("Progress").focus()
    expect(page.locator(".exercises dd:visible")).to_have_text(["Harder: a proof"])
    expect(page.locator("form.narrow")).to_contain_text("will not keep")


def test_without_scripts_there_are_no_controls(tab, site):
    page = tab(java_script_enabled=False)
    for path, words in ("all/", "Harder: a proof"), ("models/dice/", "Average"):
        page.goto(site + path)
        assert words in page.locator("article").inner_text()
        assert page.locator("article :is(input, select, button):visible").count() == 0


def test_a_drills_number_leads_to_its_code_in_one_click(tab, site):
    page = tab()
    page.goto(site + "models/dice/")
    page.locator("p > a.value").first.hover()
    page.get_by_role("link", name="See the code").click()
    page.wait_for_url("**/evidence/rolls/#rolls.dice.x")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_solutions_footnote_is_folded_until_its_mark_is_followed(tab, bare_wiki, scripts):
    bare_wiki.build(
        "Text.[^open]\n\n??? solution\n    So.[^why]\n\n[^open]: For all.\n[^why]: It is seven.\n"
    )
    with served(bare_wiki.site) as url:
        page = tab(java_script_enabled=scripts)
        page.goto(url + "page/")
        note, mark = page.locator("article p", has_text="It is seven"), page.locator(".solution a")
        expect(page.get_by_text("For all.")).to_be_visible()
        expect(note).to_be_hidden()
        page.locator(".solution summary").click()
        if scripts:
            mark.hover()
            expect(page.locator("#preview")).to_have_text("It is seven.")
        mark.click()
        expect(note).to_be_in_viewport()
        if scripts:
            assert Axe().run(page, "article").violations_count == 0
