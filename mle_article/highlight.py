"""Syntax colouring, in the classes that Material's stylesheet knows."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from html import escape
from keyword import kwlist
from typing import Any, ClassVar

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer, inherit
from pygments.lexers import get_lexer_by_name
from pygments.lexers.python import PythonLexer
from pygments.token import Name, Operator, Punctuation, Text
from pygments.util import ClassNotFound

# What these mean, or what the words after them mean, depends on where they stand.
_KEYWORD = rf"(?:{'|'.join(kwlist)}|match|case|lazy)\b"
_WORD = r"[A-Za-z][A-Za-z0-9_]*(?=[][ (),.:=\n])"  # and not, say, the prefix of a string


@lru_cache(256)  # an example is shown whole, and again in part by each that imports it
def highlighted_lines(code: str, language: str) -> tuple[str, ...]:
    """Each line of `code` as HTML that stands by itself; plain in an unknown language."""
    try:
        html = highlight(code, _lexer(language), _formatter())
    except ClassNotFound:
        html = escape(code)
    return tuple(html.removesuffix("\n").split("\n"))


def _lexer(language: str) -> Lexer:
    if language == "python":
        return _QuickPythonLexer(stripnl=False)
    return get_lexer_by_name(language or "text", stripnl=False)


@cache
def _formatter() -> "HtmlFormatter[str]":
    return HtmlFormatter(nowrap=True)


@cache
def _kind(word: str) -> Any:
    """Whether Pygments takes a word for a plain name, a builtin, an exception or the like."""
    kind, _ = next(PythonLexer().get_tokens(word))
    return kind


def _word(_: Lexer, match: re.Match[str]) -> Iterator[tuple[int, Any, str]]:
    yield match.start(), _kind(match[0]), match[0]


class _QuickPythonLexer(PythonLexer):
    """The same tokens in a third of the time. Pygments tries some forty rules before these."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r"[][{}(),;]|:(?!=)", Punctuation),
            (r"(?<=.) +(?=\S)", Text),
            (rf"(?<!\.)(?!{_KEYWORD}){_WORD}", _word),
            (rf"(?<=\.)(?!{_KEYWORD}){_WORD}", Name),
            (r"==|[-+*/=]|\.(?!\d)", Operator),
            inherit,
        ]
    }
