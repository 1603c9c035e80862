"""One seeded synthetic wiki, written out for us and for each peer.

A page has about 400 words, 15 inline and 3 displayed formulas, 10 links and 5 numbers from a
gamma fit, and every third page has a figure. The peers' macros call the very functions that our
examples call, so all but the floor take both routes to each number. They write the same
four files for each figure, either with our code or as their users would, with plain `savefig`.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

PAGES_PER_SECTION = 20
NAMES = ("shape", "scale", "peak", "cutoff", "tail")
WORDS = (  # noqa: SIM905
    "the a of and to in is that for with as by on when which each this its because likelihood "
    "estimate sample parameter model maximum boundary interval information curvature variance "
    "density observed independent finite normal gamma ratio profile regular concave test fitted"
).split()
INLINE = (
    r"\hat\theta_{#}",
    r"X_i\sim N(\mu,#)",
    r"K=\sum_{i=1}^{#}X_i",
    r"\hat p=\frac{K}{#}",
    r"e^{-#(\mu-1)^2/2}",
)
DISPLAYED = (
    r"L(\mu;x)=(2\pi)^{-#/2}\exp\left[-\frac12\sum_{i=1}^{#}(x_i-\mu)^2\right]",
    r"\sum_{i=1}^{#}(x_i-\mu)^2=\sum_{i=1}^{#}(x_i-\bar x)^2+#(\mu-\bar x)^2",
    r"I_{#}(\theta)=-\int\frac{\partial^2\log f(x;\theta)}{\partial\theta^2}f(x;\theta)\,dx",
)

GAMMA = '''\
"""A gamma fit for each page, by two routes, and its figure."""

import numpy as np
from mpmath import mp
from scipy import optimize, special, stats

from mle_article.verify import computed


def sample(page):
    return np.random.default_rng(page).gamma(3.0, 2.0, size=50)


def profile(x, shape):
    return stats.gamma.logpdf(x, shape, scale=x.mean() / shape).sum()


def first_route(page):
    x = sample(page)
    gap = np.log(x.mean()) - np.log(x).mean()
    shape = optimize.brentq(lambda a: np.log(a) - special.digamma(a) - gap, 0.1, 50)
    drop = profile(x, shape) - profile(x, 3.0)
    cutoff = stats.chi2.ppf(0.95, page + 1)
    return shape, x.mean() / shape, profile(x, shape), cutoff, stats.chi2.sf(2 * drop, 1)


def second_route(page):
    x = [mp.mpf(xi) for xi in sample(page)]
    n, mean, logs = len(x), mp.fsum(x) / len(x), mp.log(mp.fprod(x))

    def height(a):
        return (a - 1) * logs - n * (a + a * mp.log(mean / a) + mp.loggamma(a))

    gap = mp.log(mean) - logs / n
    shape = mp.findroot(lambda a: mp.log(a) - mp.digamma(a) - gap, 1 / (2 * gap))
    half = mp.mpf(page + 1) / 2
    cutoff = 2 * mp.findroot(
        lambda c: 20 * mp.gammainc(half, 0, c, regularized=True) - 19,
        half + mp.sqrt(mp.e * half) + 0.3,
    )
    return shape, mean / shape, height(shape), cutoff, mp.erfc(mp.sqrt(height(shape) - height(3)))


def values(page):
    routes = zip(first_route(page), second_route(page))
    return [computed(first, check=second) for first, second in routes]


def draw(figure, page):
    x, shapes = sample(page), np.linspace(1, 8, 60)
    axes = figure.subplots()
    axes.plot(shapes, [profile(x, shape) for shape in shapes])
    axes.set(xlabel="shape", ylabel="log-likelihood", title=f"Sample {page}")
'''
EXAMPLE = """\
import gamma
from mle_article.figures import figure

{names} = gamma.values({page})
"""
EXAMPLE_FIGURE = """

@figure("profile-{page}")
def profile(canvas):
    gamma.draw(canvas, {page})
"""
MACROS = """\
from pathlib import Path

import gamma
from mle_article.verify import use_full_precision
{save}

def picture(page):
    Path("site/figures").mkdir(parents=True, exist_ok=True)
    save(page, f"site/figures/profile-{{page}}")
    return f'<img alt="Profile" src="../../figures/profile-{{page}}.svg">'


def values(page):
    use_full_precision()  # as our build does, for the second routes
    return [value.text for value in gamma.values(page)]


def define_env(env):
    env.macro(values, "values")
    env.macro(picture, "picture")
"""
OUR_FIGURES = """\
from mle_article.figures import figure
from mle_article.figures.render import render


def save(page, stem):
    drawing = figure(f"profile-{page}")(lambda canvas: gamma.draw(canvas, page))
    for ending, content in render(drawing).files.items():
        Path(stem + ending).write_bytes(content)
"""
SAVEFIG = """\
import matplotlib.style
from matplotlib.figure import Figure


def save(page, stem):
    for style, endings in ("default", [".svg", ".png", ".pdf"]), ("dark_background", [".dark.svg"]):
        with matplotlib.style.context(style):
            canvas = Figure(figsize=(5, 3.3), layout="constrained")
            gamma.draw(canvas, page)
            for ending in endings:
                canvas.savefig(stem + ending, dpi=240)
"""
CONFIG = """\
site_name: Wiki
theme: {{name: material, font: false, features: [navigation.prune]}}
plugins: [{plugins}]
markdown_extensions: [{extensions}]
"""
ARITHMATEX = "pymdownx.superfences, {pymdownx.arithmatex: {generic: true}}"


def stem(page: int) -> str:
    return f"s{page // PAGES_PER_SECTION:03d}/p{page:04d}"


@dataclass(frozen=True)
class Dialect:
    config: str
    link: Callable[[int], str]
    number: Callable[[int, int], str]
    figure: Callable[[int], str]
    opening: Callable[[int], str] = lambda page: ""
    tag: str = ""
    macros: str = ""


def markdown_link(page: int) -> str:
    return f"[topic {page}](../{stem(page)}.md)"


OURS = Dialect(
    CONFIG.format(plugins="{mle-article: {examples: examples}}, search", extensions=""),
    link=lambda page: f"[[topic {page}]]",
    number=lambda page, which: f"{{{{ p{page}.{NAMES[which]} }}}}",
    figure=lambda page: f"![Profile](figure:profile-{page})\n/// figure-caption\nA profile.\n///",
    tag=" {stated=definition}",
)
WITH_OUR_FIGURES = Dialect(
    CONFIG.format(plugins="search, macros", extensions=ARITHMATEX),
    link=markdown_link,
    number=lambda page, which: f"{{{{ v[{which}] }}}}",
    figure=lambda page: f"{{{{ picture({page}) }}}}",
    opening=lambda page: f"{{% set v = values({page}) %}}",
    macros=MACROS.format(save=OUR_FIGURES),
)
WITH_SAVEFIG = replace(WITH_OUR_FIGURES, macros=MACROS.format(save=SAVEFIG))
FLOOR = Dialect(
    CONFIG.format(plugins="search", extensions=ARITHMATEX),
    link=markdown_link,
    number=lambda page, which: "3.14159",
    figure=lambda page: "![Profile](../profile.svg)",
)


def text_of(page: int, count: int, dialect: Dialect, seed: int) -> str:
    rng = random.Random(f"{seed} {page}")
    serials = iter(range(18 * page + 2, 18 * page + 20))  # no two formulas are the same
    blocks = [f"# Topic {page}", dialect.opening(page)]
    for which, name in enumerate(NAMES):
        words = rng.choices(WORDS, k=71)
        formulas = [f"${rng.choice(INLINE)}$".replace("#", str(next(serials))) for _ in range(3)]
        links = [dialect.link((page + rng.randrange(1, count)) % count) for _ in range(2)]
        for extra in formulas + links:
            words.insert(rng.randrange(1, len(words)), extra)
        blocks.append(f"Here {' '.join(words)}.")
        if which < len(DISPLAYED):
            blocks.append(
                f"$$\n{DISPLAYED[which].replace('#', str(next(serials)))}\n$${dialect.tag}"
            )
        blocks.append(f"The {name} is {dialect.number(page, which)} here.")
    if page % 3 == 0:
        blocks.append(dialect.figure(page))
    return "\n\n".join(filter(None, blocks)) + "\n"


def files_of(dialect: Dialect, count: int, seed: int) -> Iterator[tuple[str, str]]:
    yield "mkdocs.yml", dialect.config
    yield "docs/index.md", "# Wiki\n"
    for page in range(count):
        yield f"docs/{stem(page)}.md", text_of(page, count, dialect, seed)
    if dialect is FLOOR:
        yield "docs/profile.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>'
        return
    yield "gamma.py", GAMMA
    if dialect.macros:
        yield "main.py", dialect.macros
        return
    for page in range(count):
        source = EXAMPLE + (EXAMPLE_FIGURE if page % 3 == 0 else "")
        yield f"examples/p{page}.py", source.format(names=", ".join(NAMES), page=page)


def write_wiki(folder: Path, dialect: Dialect, count: int, seed: int = 0) -> None:
    for name, text in files_of(dialect, count, seed):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
