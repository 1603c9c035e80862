"""Keeps chance out of a build: an unseeded draw would change the site each time it is computed."""

import ast
import random
from collections.abc import Callable

import numpy as np

from mle_article.compute.source import calls
from mle_article.records import Fault


def seed_global_generators() -> None:
    """SciPy's `rvs` falls back on NumPy's, so an author can use it unawares."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


def saved_generators() -> Callable[[], None]:
    """Gives a function that puts the global generators back as they now are."""
    pythons, numpys = random.getstate(), np.random.get_state()  # noqa: NPY002

    def restore() -> None:
        random.setstate(pythons)
        np.random.set_state(numpys)  # noqa: NPY002

    return restore


def seedless(code: str, file: str) -> list[Fault]:
    """Raises SyntaxError, as running the code would."""
    return [
        Fault(file, call.lineno, "give default_rng a seed, so that every build draws the same")
        for call in calls(ast.parse(code, file), "default_rng")
        if all(map(_is_none, [*call.args, *(keyword.value for keyword in call.keywords)]))
    ]


def _is_none(argument: ast.expr) -> bool:
    return isinstance(argument, ast.Constant) and argument.value is None
