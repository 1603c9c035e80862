"""The view of one example: an entry for each value, figure and scope, and then the code."""

from __future__ import annotations

from mle_article.records import Example, Thing
from mle_article.wiki.render.evidence.code import ShownCode
from mle_article.wiki.render.evidence.usage import Usage
from mle_article.wiki.render.evidence.values import KINDS
from mle_article.wiki.render.template import template
from mle_article.wiki.render.view_frame import View
from mle_article.wiki.urls import root_of

_QUOTING_OTHERS = {"derived": "Inputs", "quoted": "Ours"}  # how such rows of evidence begin


def example_view(name: str, url: str, example: Example, usage: Usage) -> View:
    code = ShownCode(name, example, usage)

    def is_folded(thing: Thing) -> bool:
        """What no page shows may be a step on the way to an answer."""
        return thing not in usage.openly and code.is_folded(thing)

    def withheld(key: str) -> list[tuple[str, str]]:
        """The rows of a value's evidence that quote an answer, if the value is none itself."""
        thing, value = ("value", key), example.values[key]
        opening = _QUOTING_OTHERS.get(value.kind)
        if not opening or is_folded(thing) or not code.rests_on_an_answer(thing):
            return []
        return [row for row in value.evidence if row[0].startswith(opening)]

    def code_place(figure: str) -> str | None:
        """The line to which "See the code" leads. If that is folded, it leads to the warning."""
        pointer = code.pointer(("figure", figure))
        return pointer.anchor if pointer and not code.is_folded(("figure", figure)) else None

    title = f"Evidence for “{usage.pages[0].title}”" if usage.pages else f"Evidence for {name}"
    body = template(
        "evidence.html",
        name=name,
        title=title,
        example=example,
        usage=usage,
        code=code,
        is_folded=is_folded,
        withheld=withheld,
        code_places={key: code_place(key) for key, one in example.figures.items() if one.controls},
        kinds=KINDS,
        root=root_of(url),
    )
    about = f"Both routes and the code for each number of the example {name}."
    return View(url, f"{title} ({name})" if usage.pages else title, about, body)
