"""Text as C: comments, string literals and declarations. Whatever a user wrote stays text."""

from __future__ import annotations

import re
import textwrap

from weft.model import Constant, Enum, Field, FieldType, Reference, Scalar, String, Struct

WIDTH = 110


def comment(text: str, indent: int = 0) -> str:
    """A block comment with its indentation and line end, or nothing for no text."""
    printable = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
    # A space defuses what would end or nest the comment, and trigraphs.
    safe = re.sub(r"\*(?=/)|/(?=\*)|\?(?=\?)", r"\g<0> ", printable).strip()
    if not safe:
        return ""
    lines = [
        # A backslash at the end of a line would join it to the next.
        line + " ." if line.endswith("\\") else line
        for paragraph in safe.split("\n")
        for line in textwrap.wrap(paragraph, WIDTH - indent - 6, break_long_words=False) or [""]
    ]
    margin = " " * indent
    rest = "".join(f"\n{margin} * {line}".rstrip(" ") for line in lines[1:])
    return f"{margin}/* {lines[0]}{rest} */\n"


def _escape(byte: int) -> str:
    """One byte inside quotes. A bare '?' could start a trigraph."""
    if chr(byte) in "\"'\\?":
        return "\\" + chr(byte)
    return chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}"


def character(byte: int) -> str:
    return f"'{_escape(byte)}'"


def string(text: str) -> str:
    return f'"{"".join(map(_escape, text.encode(errors="replace")))}"'


def strings(texts: tuple[str, ...]) -> str:
    """An array ended by NULL."""
    return f"(const char *const[]){{{', '.join(map(string, texts))}, NULL}}"


def integer(value: int) -> str:
    """Safe as the whole of a macro."""
    if value == -(1 << 63):
        return f"({value + 1} - 1)"  # the digits alone would overflow
    return f"({value})" if value < 0 else f"{value}{'u' * (value >= 1 << 63)}"


def constant(of: Constant) -> str:
    if isinstance(of.value, int):
        return integer(of.value)
    text = f"{of.value!r}{'f' * of.single}"
    return f"({text})" if text.startswith("-") else text


def element_type(kind: FieldType) -> str:
    if isinstance(kind, Scalar):
        return kind.c_type
    if isinstance(kind, Reference):
        return f"{kind.table.type}_Id"
    return "char" if isinstance(kind, String) else kind.name.type


def declaration(field: Field, name: str = "") -> str:
    bounds = field.dimensions + ((field.type.size,) if isinstance(field.type, String) else ())
    return f"{element_type(field.type)} {name or field.member}" + "".join(f"[{bound}]" for bound in bounds)


def element_size(field: Field) -> str:
    if field_kind(field) == "LIST":
        return "sizeof(WeftList)"
    return str(field.type.size) if isinstance(field.type, String) else f"sizeof({element_type(field.type)})"


def field_kind(field: Field) -> str:
    """Its WeftKind, less the prefix."""
    if isinstance(field.type, Scalar):
        return field.type.kind
    if isinstance(field.type, Reference):
        return "REFERENCE"
    if isinstance(field.type, Struct):
        return "OPAQUE" if field.type.opaque else "LIST" if field.type.item else "STRUCT"
    return "STRING" if isinstance(field.type, String) else "FLAGS" if field.type.flags else "ENUM"


def ordered_kind(field: Field) -> str:
    """The same for sorting, in which an enum with negative values is a signed number."""
    signed = isinstance(field.type, Enum) and any(value.number < 0 for value in field.type.values)
    return "I32" if signed else field_kind(field)


def typed(c_type: str, name: str) -> str:
    """A declaration, with a pointer's star against the name."""
    return c_type + name if c_type.endswith("*") else f"{c_type} {name}"


def boolean(value: object) -> str:
    return "true" if value else "false"
