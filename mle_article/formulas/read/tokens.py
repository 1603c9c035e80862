"""A token is one thing that a reader sees, with whatever hangs on it or stands inside it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "number", "name", "sign", "relation", "text", "space", "gap", "break", "group",
    "fraction", "binomial", "root", "accent", "table", "matrix", "cases", "line", "unknown",
]  # fmt: skip
Row: TypeAlias = Sequence["Token"]

# Unicode's arrows and its blocks of relation signs.
RELATION = re.compile("[=<>←-⇿∈-∍∝∤-∦∼-⊋⊏-⊒⊢⊣⊥⊨-⊵⋍⋐⋑⋔-⋭⟂⟰-⟿⤀-⥿⩦-⫺＜-＞]")
INDICATORS = ("𝟏", "𝟙", "𝕀")
BOLD_DIGITS = {"𝟎": "0", "𝟏": "1"}
BRACE = "a brace labelled with more than words"

SYNONYMS = {
    "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "·": "⋅", "-": "−", "∗": "*",
    "≃": "≈", "⋯": "…", "⊺": "⊤", "＝": "=", "＜": "<", "＞": ">",
    "𝔼": "{E}", "ℙ": "Pr", "{P}": "Pr", "{d}": "d", "{e}": "e",
}  # fmt: skip
BAR, HAT, TILDE = "\u0304", "\u0302", "\u0303"


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """One visible thing. An upright Latin letter has braces in its text, to differ from italic."""

    kind: Kind
    text: str = ""
    parts: tuple[Row, ...] = ()
    sub: Row = ()
    sup: Row = ()
    typed: bool = True  # False within a page's {{ value }}
    unrounded: str = ""  # what a value's numeral stands for
    bold: bool = False  # of a numeral, which may then stand for a whole vector

    @property
    def bare(self) -> bool:
        return not (self.sub or self.sup)

    def is_sign(self, *texts: str) -> bool:
        return self.kind == "sign" and self.text in texts

    def holding(self, parts: tuple[Row, ...], sub: Row, sup: Row) -> "Token":
        """As `dataclasses.replace` would, in a third of the time."""
        return Token(self.kind, self.text, parts, sub, sup, self.typed, self.unrounded, self.bold)

    def rows(self) -> Iterator[Row]:
        """Every row inside this token or hung on it."""
        yield from self.parts
        if self.sub:
            yield self.sub
        if self.sup:
            yield self.sup


def is_simple(row: Row) -> bool:
    """Whether a row is empty, or one bare name or numeral, as most scripts are."""
    return not row or (len(row) == 1 and row[0].kind in ("name", "number") and row[0].bare)


def walk(row: Row) -> Iterator[Token]:
    """Every token of a row, at any depth."""
    for token in row:
        yield token
        for inner in token.rows():
            yield from walk(inner)


def spell(row: Row) -> str:
    """A row as plain text, for messages and as the key of a name."""
    return "".join(map(_spell_token, row))


def _spell_token(token: Token) -> str:
    parts = [spell(part) for part in token.parts]
    match token.kind:
        case "fraction":
            text = "/".join(map(_spell_unit, token.parts))
        case "binomial":
            text = f"C({','.join(parts)})"
        case "root":
            text = "".join(parts[1:]) + "√" + _spell_unit(token.parts[0])
        case "accent":
            text = _spell_unit(token.parts[0]) + token.text
        case "group":
            text = token.text[0].strip(".") + parts[0] + token.text[1:]
        case "table" | "matrix" | "cases":
            text = f"[{'; '.join(parts)}]"
        case "line":
            text = ", ".join(parts)
        case "gap" | "break":
            text = " "
        case _:
            text = token.text
    for mark, script in (("_", token.sub), ("^", token.sup)):
        if script:
            text += spell(script) if spell(script) in "′″‴" else mark + _spell_unit(script)
    return text


def _spell_unit(row: Row) -> str:
    single = len(row) == 1 and row[0].bare and row[0].kind != "fraction"
    return spell(row) if single else f"({spell(row)})"


def upright(text: str) -> str:
    """The name that an upright word or letter stands for."""
    name = f"{{{text}}}" if len(text) == 1 and text.isascii() else text
    return SYNONYMS.get(name, name)


@lru_cache(maxsize=1024)
def unbolded(text: str) -> str:
    """The same letters in ordinary type."""
    return "".join(_light(letter) if is_bold(letter) else letter for letter in text)


def is_bold(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("MATHEMATICAL BOLD")


def _light(letter: str) -> str:
    return chr(int(unicodedata.decomposition(letter).removeprefix("<font> "), 16))
