"""Errors in a schema: where they are, how they are collected and how they print."""

from __future__ import annotations

import re
import unicodedata
from array import array
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, NoReturn

from weft import limits

LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as YAML counts lines
_EXCERPT_WIDTH = 120
_BOLD, _RED, _GREEN, _CYAN = "1", "1;31", "1;32", "1;36"


@dataclass(eq=False)
class Source:
    path: Path
    text: str = ""

    @cached_property
    def _starts(self) -> array[int]:
        starts = array("I", [0])
        starts.extend(found.end() for found in LINE_BREAK.finditer(self.text))
        return starts

    def offset(self, line: int, column: int = 0) -> int:
        return self._starts[line] + column if line < len(self._starts) else len(self.text)

    def location(self, offset: int, width: int = 1) -> Location:
        line = bisect(self._starts, offset) - 1
        return Location(self, line, offset - self._starts[line], width)

    def subject(self, location: Location) -> str:
        """What stands there, for a file that people know from an editor and not by its lines."""
        return ""

    def line(self, index: int) -> str:
        start = self.offset(index)
        end = LINE_BREAK.search(self.text, start)
        return self.text[start : end.start() if end else None]


class Location(NamedTuple):
    """A run of characters on one line. Lines and columns count from 0."""

    source: Source
    line: int = 0
    column: int = 0
    width: int = 1

    def text(self) -> str:
        start = self.source.offset(self.line, self.column)
        return self.source.text[start : start + self.width]

    def followed_by(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.source.text, self.source.offset(self.line, self.column + self.width))


class Note(NamedTuple):
    location: Location
    message: str


class Diagnostic(NamedTuple):
    location: Location
    message: str
    hint: str = ""
    note: Note | None = None  # the other declaration, in a clash


class SchemaError(Exception):
    """Every error found in a schema, in the order of their locations."""

    def __init__(self, diagnostics: Iterable[Diagnostic], *, cut_short: bool = False) -> None:
        super().__init__()
        self.diagnostics = sorted(diagnostics, key=lambda d: (d.location.source.path, d.location[1:]))
        self.cut_short = cut_short

    def __str__(self) -> str:
        return self.format(colour=False)

    def format(self, *, colour: bool) -> str:
        printer = _Printer(colour)
        for location, message, hint, note in self.diagnostics:
            printer.show(location, "error", message, hint)
            if note:
                printer.show(note.location, "note", note.message, "")
        if self.cut_short:
            printer.lines.append(f"stopped after {limits.ERRORS} errors")
        return "\n".join(printer.lines)


class Report:
    """Collects errors, so that one run shows them all."""

    def __init__(self) -> None:
        # An ordered set: text reached through several aliases is reported once.
        self._errors: dict[Diagnostic, None] = {}

    def error(self, location: Location, message: str, hint: str = "", note: Note | None = None) -> None:
        self._errors[Diagnostic(location, message, hint, note)] = None
        if len(self._errors) >= limits.ERRORS:
            raise SchemaError(self._errors, cut_short=True)

    @property
    def has_errors(self) -> bool:
        return bool(self._errors)

    def fatal(self, location: Location, message: str, hint: str = "") -> NoReturn:
        raise SchemaError([*self._errors, Diagnostic(location, message, hint)])

    def raise_if_any(self) -> None:
        if self._errors:
            raise SchemaError(self._errors)


def _visible(text: str) -> str:
    """Keeps a schema's control characters from reaching the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _cells(text: str) -> int:
    spacing = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)


class _Printer:
    def __init__(self, colour: bool) -> None:
        self._colour = colour
        self.lines: list[str] = []

    def _paint(self, style: str, text: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour else text

    def show(self, location: Location, severity: str, message: str, hint: str) -> None:
        where = _visible(f"{location.source.path}:{location.line + 1}:{location.column + 1}:")
        label = self._paint(_RED if severity == "error" else _CYAN, f"{severity}:")
        if subject := location.source.subject(location):
            message = f"{subject}: {message}"
        self.lines.append(f"{self._paint(_BOLD, where)} {label} {_visible(message)}")
        number = f"{location.line + 1:5}"
        margin = " " * len(number)
        if line := location.source.line(location.line).replace("\t", " "):
            start = max(0, location.column - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
            end = start + _EXCERPT_WIDTH
            before = ("..." if start else "") + _visible(line[start : location.column])
            rest = line[location.column : end]
            caret = "^".ljust(_cells(_visible(rest[: location.width])), "~")
            more = "..." if len(line) > end else ""
            self.lines.append(f"{number} | {before}{_visible(rest)}{more}")
            self.lines.append(f"{margin} | {' ' * _cells(before)}{self._paint(_GREEN, caret)}")
        if hint:
            self.lines.append(f"{margin} = {_visible(hint)}")
