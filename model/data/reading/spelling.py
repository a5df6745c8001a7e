"""What one cell's text means: a number, a missing value or a name."""

import math
import re
import unicodedata
from functools import lru_cache

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
# No class has one of these names.
NO_VALUE = frozenset({"", "?", "nan", "n/a", "<na>", *(error.lower() for error in SPREADSHEET_ERRORS)})
NO_NUMBER = NO_VALUE | {"na", "none", "null", "-", "--", "–", "—", "."}
# Beside 1.2K or 45%, a bare number may be on another scale.
MULTIPLIERS = ("%", "k", "K", "M", "bn")

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u2060\ufeff]")
_WITH_UNIT = re.compile(r"([-−+]?)([$€£¥₹]?) ?([-−+]?[\d.,][\d.,' ]*?) ?((?:[^\W\d_]|[%°$€£¥₹/℃]){0,8})")


_ACCOUNTANTS_MINUS = re.compile(r"\(([$€£]?[\d.,]+)\)|([\d.,]+)-")


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    mark = re.escape(decimal)
    # Groups of two are India's lakhs and crores.
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}(?!{mark}\d*,)"
    if decimal == ",":
        grouped = grouped.partition("|")[0]
    return re.compile(rf"[-+]?(?:(?:\d+|{grouped})(?:{mark}\d*)?|{mark}\d+)(?:[eE][-+]?\d+)?")


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def tidy(text: str) -> str:
    """Without invisible characters, spare spaces, or the apostrophe that disarms a formula."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        text = re.sub(r"\s*[\t\r\n]\s*", " ", text)
    text = text.strip()
    return text[1:] if text.startswith("'") and text.lstrip("'").startswith(tuple("=+-@")) else text


def number_with(text: str, decimal: str) -> float | None:
    """The value of a tidy cell, if it is a number with this decimal mark."""
    if not text.isascii():
        # Superscripts and fractions would turn into other digits: 10² is not 102.
        if any(unicodedata.category(character) == "No" for character in text):
            return None
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    return float(text.translate(_TO_PLAIN[decimal])) if _NUMBER[decimal].fullmatch(text) else None


def number(text: str, decimal: str = ".") -> float | None:
    """As number_with; but 1,5 and 1.5 can mean one thing only, whatever the table's mark."""
    value = number_with(text, decimal)
    return number_with(text, "," if decimal == "." else ".") if value is None else value


def has_two_readings(text: str) -> bool:
    """True of 1.234 and 1,234."""
    readings = {number_with(text, mark) for mark in ".,"}
    return len(readings) == 2 and None not in readings


def split_unit(text: str) -> tuple[str, str]:
    """“9.5 cm” and “$12” as a number's text and its unit. Anything else has no unit."""
    if text.endswith((")", "-")) and (match := _ACCOUNTANTS_MINUS.fullmatch(text)):
        text = "-" + (match[1] or match[2])
    if len(text) < 40 and (match := _WITH_UNIT.fullmatch(text.replace("\xa0", " "))):
        sign, currency, digits, unit = match.groups()
        if number(sign + digits) is not None:
            return sign + digits, currency + unit
    return text, ""


@lru_cache(maxsize=4096)
def looks_numeric(text: str) -> bool:
    return number(text) is not None or number(split_unit(text)[0]) is not None


def number_name(value: float) -> str:
    return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)


def class_key(name: str, decimal: str = ".") -> str:
    """Equal for spellings of one class: “Cat” and “cat.”, or 1 and 1.0."""
    value = number(name, decimal)
    if value is not None and math.isfinite(value):
        return number_name(value)
    key = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return key.rstrip(".") or key


def words(name: str) -> list[str]:
    """The words of a column's name: “SpeciesID_0” has species, id and 0."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
