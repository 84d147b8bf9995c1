"""Group a column's cells into classes or categories: `Kedi`, `KEDİ` and `kedi ` are one, as are 1 and 1.0."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from ..arrays import Labels, Mask
from .words import fold

GENOTYPE = 2  # Letters. Classes this short may differ in case alone.
DIGITS = 12  # Numbers within names are padded to a width that none reaches, so c2 sorts before c10.
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]*)?([eE][+-]?[0-9]{1,2})?")


class Categories(NamedTuple):
    names: tuple[str, ...]  # Numbers in their order, then words in theirs.
    codes: Labels  # For each row, its index into `names`; -1 where it is missing.
    merged: dict[str, list[str]]  # The other spellings of a name.


def group(values: list[str], missing: Mask, codes: Labels) -> Categories:
    """`values` and `missing` describe the distinct cells; `codes` gives each row's cell."""
    counts = np.bincount(codes, minlength=len(values)).tolist()
    tidy = {at: " ".join(unicodedata.normalize("NFC", values[at]).split()) for at in np.flatnonzero(~missing)}
    known = {_lower(text) for text in tidy.values() if "I" not in text}
    groups: dict[str, list[np.intp]] = {}
    for at in sorted(tidy, key=lambda at: (-counts[at], tidy[at])):  # The commonest spelling is the name.
        groups.setdefault(_key(tidy[at], known), []).append(at)
    if len(groups) == 1 and all(key.isalpha() and len(key) <= GENOTYPE for key in groups):
        groups = {text: [at for at in tidy if tidy[at] == text] for text in tidy.values()}  # AA, Aa, aa

    names: list[str] = []
    merged = {}
    index = np.full(len(values), -1, np.intp)
    for key in sorted(groups, key=_order):
        spellings = [tidy[at] for at in groups[key]]
        name = key if _NUMBER.fullmatch(key) else spellings[0]
        if len(set(spellings)) > 1:
            merged[name] = sorted(set(spellings) - {name})
        index[groups[key]] = len(names)
        names.append(name)
    return Categories(tuple(names), index[codes], merged)


def _lower(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("İ", "i").casefold()
    return plain.removesuffix(".") or plain


def _key(text: str, known: set[str]) -> str:
    if _NUMBER.fullmatch(text):  # As typed, since 1.1 and 1.10 may be versions. Only 1.0 is plainly 1.
        whole = "e" in text.lower() and float(text.replace(",", ".")).is_integer() and "." in text
        return f"{float(text):.0f}" if whole else re.sub(r"^\+|\.0*$", "", text.replace(",", "."))
    # A capital I is `ı` in Turkish and `i` elsewhere, and `kır` is not `kir`: follow the other cells.
    turkish = _lower(text.replace("I", "ı"))
    return turkish if turkish in known else _lower(text)


def _order(key: str) -> tuple[bool, float, str, str]:
    if _NUMBER.fullmatch(key):
        return False, float(key.replace(",", ".")), "", key
    return True, 0, re.sub(r"\d+", lambda digits: digits[0].zfill(DIGITS), fold(key)), key
