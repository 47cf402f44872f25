"""Checks the texts that name a C type of the user's, which are printed into C as they are."""

from __future__ import annotations

import re

from weft.checks import reserved
from weft.model import Foreign
from weft.syntax.values import Options, Values

_ARITHMETIC = (
    r"(?:(?:un)?signed )?(?:char|(?:short|long|long long)(?: int)?|int)"
    r"|(?:un)?signed|float|(?:long )?double|bool|wchar_t"
)
_BASE = rf"(?:{_ARITHMETIC}|(?:struct |union |enum )?(?P<name>[A-Za-z_]\w*))"
# The value itself is never const: it has to be assignable.
_POINTER = re.compile(rf"(?:const )?(?:void|{_BASE})(?: const)?(?: \*(?: const)?)* \*", re.ASCII)
_VALUE = re.compile(_BASE, re.ASCII)
_HEADER = re.compile(r"(?!.*//)[\w.+@~:/-]+( [\w.+@~/-]+)*")


def check_foreign(values: Values, options: Options) -> Foreign:
    return Foreign(_c_type(values, options), _include(values, options))


def _c_type(values: Values, options: Options) -> str:
    text = options.text("c_type", "a C type")
    if not text:
        return "int"
    spaced = " ".join(text.value.replace("*", " * ").split())
    match = _POINTER.fullmatch(spaced) or _VALUE.fullmatch(spaced)
    if not match or match["name"] in reserved.KEYWORDS:
        hint = "write it like Vector2 or 'struct Texture *'; give anything else a typedef"
        values.mismatch(text, options.what("c_type"), "an assignable C type", hint)
    return re.sub(r"(?<=\*) ", "", spaced)


def _include(values: Values, options: Options) -> str:
    text = options.text("header", "a file name")
    if not text:
        return ""
    brackets = text.value[:1] + text.value[-1:]
    name = (text.value[1:-1] if brackets in ("<>", '""') else text.value).replace("\\", "/")
    if not _HEADER.fullmatch(name):
        values.mismatch(text, options.what("header"), "a file name like raylib.h or <SDL2/SDL.h>")
    return f"<{name}>" if brackets == "<>" else f'"{name}"'
