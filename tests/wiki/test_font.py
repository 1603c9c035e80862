import shutil

import pytest
from fontTools.ttLib import TTFont

from mle_article.compute.pool import Pool
from mle_article.wiki.font import FONT_URL
from tests.projects import text

ALPHABETS = (
    r"$\mathcal L$, $\mathcal{N}(0,1)$, $\mathbf y$, $\boldsymbol\theta$, $\bm\beta$, $\mathbb Q$, "
    r"$X^{\mathsf T}$, $\vec x$, $\mathfrak g$, $\mathscr F$"
)
SYMBOLS = (
    r"$a\leqslant b$, $a\simeq b$, $A\otimes B$, $X\perp Y$, $\emptyset$, $\square$, "
    r"$\hat\theta_{\text{Cramér}}$, $\aleph$, $\left\lfloor x\right\rfloor$"
)


def characters(wiki):
    return set(map(chr, TTFont(wiki.site / FONT_URL).getBestCmap()))


@pytest.fixture
def tasks(monkeypatch):
    """The task of each job that goes to a worker."""
    seen, run = [], Pool.start

    def watched(pool, jobs, *others):
        seen.extend(job.task for job in jobs)
        return run(pool, jobs, *others)

    monkeypatch.setattr(Pool, "start", watched)
    return seen


def test_any_character_is_in_the_font_once_it_is_used(wiki):
    assert not characters(wiki) & set("𝐲𝜽ℒ⊗ℵ⌊")
    shown = set(text(wiki.render(f"{ALPHABETS}, {SYMBOLS}, $\\text{{最尤}}$")))
    assert shown > set("𝐲𝜽ℒ⊗ℵ⌊é")
    assert shown - characters(wiki) == set("最尤")  # left to the page's font
    assert characters(wiki) > set("𝑥ℎ𝜃𝛤𝜕𝚤√")  # which browsers supply
    font = TTFont(wiki.site / FONT_URL)
    assert font.getBestCmap()[ord("⌊")] in font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs


def test_ordinary_edits_and_hidden_pages_cost_no_new_cut(wiki, tasks):
    wiki.write("docs/exam.md", "---\nhidden: true\n---\n\n$\\mathbf z$\n")
    wiki.build("New prose, with $Q_7(\\xi) + \\sqrt{w}$.\n")
    assert set(tasks) == {"formula"}
    assert "𝐳" not in characters(wiki)


def test_the_font_is_the_same_without_the_cache(light_wiki, tasks):
    before = (light_wiki.site / FONT_URL).read_bytes()
    shutil.rmtree(light_wiki.root / ".cache")
    light_wiki.build()
    assert "font" in tasks
    assert (light_wiki.site / FONT_URL).read_bytes() == before
