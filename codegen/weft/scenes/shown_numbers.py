"""Numbers as a spreadsheet exports them, which is as it shows them in the user's locale."""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

_CURRENCY = "$€£¥₹₽₩ \xa0\u202f"
_SHOWN = re.compile(
    r"""(?P<sign>[-+]?)
    (?P<whole> [1-9][0-9]{0,2} (?P<group>[.,'\u2019\ \xa0\u202f]) [0-9]{3} (?:(?P=group)[0-9]{3})* | [0-9]*)
    (?: (?!(?P=group)) (?P<mark>[.,]) (?P<fraction>[0-9]+) )?
    (?P<exponent>[eE][-+]?[0-9]{1,3})?
    (?P<percent>\s?%)?""",
    re.VERBOSE,
)
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}(\1\d{1,4}|\.)?([ T].*)?|\d{1,2}[-. ]+[^\W\d]{3,}\.?([- ]\d+)?"
    r"|[^\W\d]{3,}[-. ]+\d{2,4}|\d+:\d\d.*"
)
_PLAIN_FORMAT = "give the column a plain number format, with no thousands separator"


class Doubt(NamedTuple):
    """Why a cell is not read. `cause` follows its text in a message."""

    cause: str
    hint: str


def _match(text: str) -> re.Match[str] | None:
    text = re.sub(f"^(-?)[{_CURRENCY}]+", r"\1", text.replace("\u2212", "-")).rstrip(_CURRENCY)
    found = _SHOWN.fullmatch(text)
    return found if found and (found["whole"] or found["mark"]) else None


def _may_be_either(found: re.Match[str]) -> bool:
    return not found["mark"] and bool(_EITHER.fullmatch(found["whole"]))


def is_one_number(text: str, is_whole: bool) -> bool:
    found = _match(text)
    return bool(found and not (is_whole and found["mark"] and not found["group"]))


def decimal_mark(text: str) -> str:
    """That of the locale which wrote this cell, or nothing if the cell does not show it."""
    found = _match(text)
    if not found or _may_be_either(found):
        return ""
    return found["mark"] or {".": ",", ",": "."}.get(found["group"], "")


def plain_text(text: str, is_whole: bool, mark_of_sheet: Callable[[], str]) -> str | Doubt:
    """As a scene file would have it. Text that is no number is left as it is."""
    found = _match(text)
    if not found:
        if _DATE.fullmatch(text):
            return Doubt("looks like a date or a time, not a number", f"{_PLAIN_FORMAT}, and type it again")
        return text
    whole, fraction = found["whole"], found["fraction"]
    if _may_be_either(found):
        whole, fraction = whole.split(found["group"])
        if is_whole or found["group"] != mark_of_sheet():
            decimal = f"{Decimal(f'{whole}.{fraction}').normalize():f}"
            return Doubt(
                f"may mean {found['sign']}{whole}{fraction} or {found['sign']}{decimal}", _PLAIN_FORMAT
            )
    if is_whole and found["exponent"]:
        return Doubt("is how a spreadsheet shows a long number, without its last digits", _PLAIN_FORMAT)
    if is_whole and found["percent"]:
        return Doubt("is a percentage, but the field holds whole numbers", _PLAIN_FORMAT)
    exponent = int((found["exponent"] or "e0")[1:]) - 2 * bool(found["percent"])
    digits = re.sub(r"\D", "", whole) + (f".{fraction}" if fraction else "")
    return found["sign"] + digits + (f"e{exponent}" if exponent else "")
