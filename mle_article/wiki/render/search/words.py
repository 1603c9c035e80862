"""How text becomes words, and words become terms.

The rules are data, which the browser applies to a query as we do to a page. So a pattern must
mean the same to Python and to JavaScript: it has no \\w, \\d or \\b, and what replaces it is plain.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

Rules = Iterable[tuple[str, str]]

# For a whole text, in lower case and with its accents split off.
_TIDYING = (
    ("(?<![a-z]{2})\u0302(?![a-z])", " hat "),
    ("(?<![a-z]{2})\u0304(?![a-z])", " bar "),
    ("[\u0300-\u036f]", ""),
    ("['’]s(?![a-z])|(?<=[a-z]{2})['’](?=t)", ""),
    ("(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", ""),
    (r"(?<![0-9a-z.])\.(?=[0-9])", "0."),
    (r"(?:χ|chi)\^?2", "chi squared"),
)
_WORD = "|".join(
    (
        r"[0-9]+(?:\.[0-9]+)?",
        "[a-zß-öø-ʯ]+",
        "[α-ω]{4,}|[α-ω]",  # a short run of Greek is a product of symbols
        "[\u0400-\u1fff]+",
        "[\u3040-\u9fff]",  # scripts that have no spaces go by the character
    )
)
_GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in map(chr, range(ord("α"), ord("ω") + 1))
}
# What people write for short, or say in other words.
_EVERYDAY = {
    "information": "info",
    "parameter": "param params",
    "probability": "prob probs",
    "distribution": "dist distn",
    "equation": "eqn",
    "standard": "std",
    "proof": "prove proves proved proving",
    "maximum": "peak peaks",
}
_ALIASES = {alias: word for word, some in _EVERYDAY.items() for alias in some.split()}
# For each word: British and American spellings meet, though not always at a real one.
_SPELLINGS = (
    ("(?<=[iy])z(?=[aei]|$)", "s"),
    ("(?<=[a-z]{3})our", "or"),
    ("(?<=[a-z]{2}[bt])re(?=s?$)", "er"),
    ("(?<=[a-z]{3}t)r(?=ed$|ing$|is[aei])", "er"),
    ("ogue(?=s?$)", "og"),
)
# For each word, in this order. What is left is its term.
_ENDINGS = (
    ("(?<=..)ie[sd]$", "y"),
    ("(?<=..)rices$", "rix"),
    ("(?<=...)sis$", "se"),
    ("(?<=..[^isu])s$", ""),
    ("(?<=....)(?:ly|ness)$", ""),
    ("(?<=...)ability$", "able"),
    ("(?<=......)ity$", ""),
    ("(?<=.....)al$|(?<=..es)ian$|(?<=...is)er$", ""),
    ("(?<=...)ing$|(?<=..[^e])ed$", ""),
    ("(?:(?<=divi|deci)|(?<=clu|plo))s(?:ion|or)$", "d"),
    ("(?<=...[st])ion$|(?<=...[ac]t)or$|(?<=.....)[ae]n(?:ce|cy|t)$", ""),
    ("(?<=...)e$", ""),
    ("(?<=....)at$", ""),
    ("(?<=..im)a$", "um"),
    ("(?<=..[^isu])s$", ""),  # so that "biased" ends up where "bias" does
    ("|".join(f"(?<=..{letter}){letter}$" for letter in "bglmnprt"), ""),
)
# A student's question is full of these, and a page is no better an answer for having them.
_SMALL_WORDS = """
    a about actually also am an and any are as at be been between but by came can cant come comes
    could definition did difference do does doesnt dont down example explain for from get give
    gives go goes had has have how i if im in instead into is isnt it its itself just like me my
    of on only or our out please possible really should so some still tell than that the their
    them then there these they this those to understand up us versus very vs want was we were what
    whats when where which who why will with without would you your
"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())

FOR_THE_BROWSER = {
    "tidying": _TIDYING,
    "word": _WORD,
    "greek": _GREEK,
    "aliases": _ALIASES,
    "spellings": _SPELLINGS,
    "endings": _ENDINGS,
    "small": sorted(SMALL_WORDS),
}


def words(text: str) -> list[str]:
    tidy = _rewritten(unicodedata.normalize("NFKD", text).lower(), _TIDYING)
    return [_spelt(word) for word in re.findall(_WORD, tidy)]


@lru_cache(maxsize=2**10)  # each section asks again for its heading and its page's names
def terms(text: str) -> tuple[str, ...]:
    return tuple([_stem(word) for word in words(text) if word not in SMALL_WORDS])


@lru_cache(maxsize=2**15)
def _spelt(word: str) -> str:
    return _GREEK.get(word) or _rewritten(word, _SPELLINGS)


@lru_cache(maxsize=2**15)
def _stem(word: str) -> str:
    return _rewritten(_ALIASES.get(word, word), _ENDINGS)


def _rewritten(text: str, rules: Rules) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text
