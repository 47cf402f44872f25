"""Reads a sheet's cells as the fields of a table's rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from weft.diagnostics import Location, Report, SchemaError
from weft.model import Enum, Field, Scalar, Struct
from weft.model.layout import is_saved
from weft.scenes import shown_numbers
from weft.scenes.keys import RENAMED_FROM
from weft.scenes.leaves import Shortcut, shortcut_for
from weft.scenes.sheets import KEY, Sheet, column_letters
from weft.scenes.values import ValueReader, Written
from weft.syntax.document import DocumentReader
from weft.syntax.nodes import List, Map, Node, Text
from weft.wording import quote, renamed_hint, suggest

NOTE = "#"  # starts the heading of a column, or the only cell of a row, that is not read

# A spreadsheet writes these in its own language.
_TRUTHS = dict.fromkeys(("1", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), "true")
_TRUTHS |= dict.fromkeys(("0", "no", "falsch", "faux", "falso", "onwaar"), "false")
FAILED_FORMULA = re.compile(r"#(N/A|NAME\?|DIV/0!|(REF|VALUE|NUM|NULL|SPILL|CALC|ERROR)!|##+)|Err:5\d\d")
_MOST_KNOWN = 4096


class Part(NamedTuple):
    """A field or, with `rank` of its dimensions passed, an element of it."""

    field: Field
    rank: int = 0

    @property
    def is_array(self) -> bool:
        return self.rank < len(self.field.dimensions)

    @property
    def kind(self) -> str:
        """A scalar's, or nothing."""
        return self.field.type.kind if isinstance(self.field.type, Scalar) and not self.is_array else ""

    @property
    def is_number(self) -> bool:
        return self.kind[:1] in ("I", "U", "F")

    @property
    def item(self) -> Part | None:
        """Of an array or a list."""
        type_ = self.field.type
        if self.is_array:
            return Part(self.field, self.rank + 1)
        return Part(type_.item) if isinstance(type_, Struct) and type_.item else None

    def inside(self) -> dict[str, tuple[str | int, Part]]:
        """What a heading may name after a dot, each with its key in the written value."""
        type_ = self.field.type
        if self.is_array:
            enum = self.field.indexed_by[self.rank] if self.field.indexed_by else None
            element = Part(self.field, self.rank + 1)
            return {value.name: (index, element) for index, value in enumerate(enum.values if enum else ())}
        fields = type_.fields if isinstance(type_, Struct) and not type_.item else ()
        return {f.name: (f.name, Part(f)) for f in fields if not f.transient and is_saved(f.type)}


def loosely(heading: str) -> str:
    return re.sub(r"[\s_-]", "", heading).lower()


def split_items(text: str) -> list[str]:
    """Commas count only where nothing else separates, as they may be decimal."""
    separator = next((each for each in ("[;|\n]", r",\s") if re.search(each, text)), ",")
    return [item for part in re.split(separator, text) if (item := part.strip().removesuffix(","))]


@dataclass(slots=True)
class _Column:
    index: int
    name: str
    path: tuple[str | int, ...]
    part: Part
    shortcut: Shortcut
    known: dict[str, Written] = field(default_factory=dict)  # of late, by their text


class _Unreadable(Exception):
    """With a Doubt's members."""


def _in_braces(text: str, members: list[str]) -> str:
    """For a list of structs that starts with no bracket: each line is one item."""
    lines = [line for each in text.split("\n") if (line := each.strip(", "))]
    if not all(": " in line for line in lines):
        example = ", ".join(f"{name}: ..." for name in members[:3])
        raise _Unreadable("does not name its items' fields", f"write each item as {{{example}}}")
    return ", ".join(line if line[0] == "{" else f"{{{line}}}" for line in lines)


def _relocated(node: Node, location: Location) -> Node:
    if isinstance(node, Text):
        return node._replace(location=location)
    if isinstance(node, List):
        return List(location, [_relocated(item, location) for item in node.items])
    return Map(location, [(k._replace(location=location), _relocated(v, location)) for k, v in node.entries])


class CellReader:
    def __init__(self, sheet: Sheet, row: Struct, reader: ValueReader, report: Report) -> None:
        self._sheet, self._row, self._reader, self._report = sheet, row, reader, report
        self._syntax = Report()  # of a cell in YAML, whose locations are not the sheet's
        self._documents = DocumentReader(self._syntax, "cell", "types", None)
        self._columns: list[_Column] = []
        taken: dict[tuple[str | int, ...], int] = {}  # with all that is around each
        for index, heading in enumerate(sheet.header):
            if heading and not heading.startswith(NOTE):
                self._add_column(index, heading, taken)
        self._unheaded = [index for index, heading in enumerate(sheet.header) if not heading]

    def _add_column(self, index: int, heading: str, taken: dict[tuple[str | int, ...], int]) -> None:
        location = self._sheet.location(self._sheet.header_row, index)
        is_field = loosely(heading) not in (KEY, loosely(RENAMED_FROM))
        column = self._find(index, heading, location) if is_field else None
        if is_field and not column:
            return
        path = column.path if column else (loosely(heading),)
        for other, earlier in taken.items():
            if other[: len(path)] == path[: len(other)]:
                letters = f"{column_letters(earlier)} and {column_letters(index)}"
                self._report.error(location, f"columns {letters} both give {quote(heading)}", "remove one")
                return
        taken[path] = index
        if column:
            self._columns.append(column)

    def _find(self, index: int, heading: str, location: Location) -> _Column | None:
        part = Part(Field("", "", "", self._row))
        path: list[str | int] = []
        names: list[str] = []
        for word in map(str.strip, heading.split(".")):
            inside = part.inside()
            alike = [word] if word in inside else [name for name in inside if loosely(name) == loosely(word)]
            if len(alike) != 1:
                owner = ".".join([self._row.name.declared, *names])
                message = f"'{owner}' has no field {quote(word)}"
                hint = renamed_hint(word, {name: each.field.former for name, (_, each) in inside.items()})
                note = f"to keep a column of notes, start its heading with '{NOTE}'"
                self._report.error(location, message, hint or suggest(word, inside, note))
                return None
            step, part = inside[alike[0]]
            path.append(step)
            names.append(alike[0])
        shortcut = shortcut_for(None if part.is_array else part.field.type)
        return _Column(index, ".".join(names), tuple(path), part, shortcut)

    def values(self, row: int, cells: list[str]) -> Written:
        if self._unheaded or len(cells) > len(self._sheet.header):
            self._check_unheaded(row, cells)
        written: Written = {}
        for column in self._columns:
            if not (text := cells[column.index]):
                continue
            value = column.known.get(text) or column.shortcut(text)
            if value is None:
                value = self._value(row, column, text)
            place = written
            for step in column.path[:-1]:
                place = place.setdefault(step, {})
            if value is not None:
                place[column.path[-1]] = value
        return written

    def _check_unheaded(self, row: int, cells: list[str]) -> None:
        for index in (*self._unheaded, *range(len(self._sheet.header), len(cells))):
            if cells[index]:
                message = f"{quote(cells[index])} has no heading above it"
                hint = (
                    f"head notes with '{NOTE}'; a cell that holds {self._sheet.separator!r} must be in quotes"
                )
                self._report.error(self._sheet.location(row, index), message, hint)
                return

    def _value(self, row: int, column: _Column, text: str) -> Written:
        location = self._sheet.location(row, column.index)
        what = f"'{column.name}'"
        try:
            if FAILED_FORMULA.fullmatch(text):
                raise _Unreadable("is a spreadsheet's sign of an error", "mend that cell there")
            node = self._node(text, column.part, location)
        except _Unreadable as error:
            cause, hint = error.args
            self._report.error(location, f"{what} is {quote(text)}, which {cause}", hint)
            return None
        value = self._reader.part(node, column.part.field, column.part.rank, what)
        if not self._report.has_errors:
            if len(column.known) == _MOST_KNOWN:
                column.known.clear()
            column.known[text] = value
        return value

    def _node(self, text: str, part: Part, location: Location) -> Node:
        type_, item = part.field.type, part.item
        if part.is_number:
            plain = shown_numbers.plain_text(text, part.kind[0] != "F", lambda: self._decimal_mark)
            if isinstance(plain, shown_numbers.Doubt):
                raise _Unreadable(*plain)
            return Text(location, plain)
        if part.kind == "BOOL":
            return Text(location, _TRUTHS.get(text.lower(), text))
        is_flags = isinstance(type_, Enum) and type_.flags
        if (item and item.kind == "CHAR") or not (item or is_flags or isinstance(type_, Struct)):
            return Text(location, text, plain=False)
        if item and (members := item.inside()) and not item.is_array and text[0] not in "[{":
            return self._yaml(_in_braces(text, list(members)), part, location)
        if text[0] in "[{" or ": " in text or (item and (item.item or item.inside())):
            return self._yaml(text, part, location)
        parts = [item] if item else [each for _, each in part.inside().values()]
        has_numbers = "," in text and parts and parts[0].is_number
        if has_numbers and shown_numbers.is_one_number(text, parts[0].kind[0] != "F"):
            raise _Unreadable("may be one number or several", "put a space after each comma that separates")
        return List(location, list(self._items(split_items(text), parts, bool(item), location)))

    def _items(self, texts: list[str], parts: list[Part], alike: bool, location: Location) -> Iterator[Node]:
        for index, text in enumerate(texts):
            at = 0 if alike else index
            yield self._node(text, parts[at], location) if at < len(parts) else Text(location, text)

    def _yaml(self, text: str, part: Part, location: Location) -> Node:
        """The outermost brackets may be left out, and a line break stands for a comma."""
        is_map = bool(part.inside()) and text[0] != "["
        if text[0] != "[{"[is_map] or text[-1] != "]}"[is_map] or re.match(r"\[[^\[]*\]\s*[,\n]", text):
            text = (
                "[{"[is_map]
                + ", ".join(filter(None, (line.rstrip(", ") for line in text.split("\n"))))
                + "]}"[is_map]
            )
        try:
            node = self._documents.read(location.source.path, text.encode())
            self._syntax.raise_if_any()
        except SchemaError as error:
            message = error.diagnostics[0].message
            self._syntax = Report()
            self._documents = DocumentReader(self._syntax, "cell", "types", None)
            raise _Unreadable(f"is not YAML: {message}", "write it as in a scene file") from error
        return _relocated(node or Text(location, ""), location)

    @cached_property
    def _decimal_mark(self) -> str:
        """As its other numbers show, or else as is usual with its separator. Nothing if they differ."""
        indexes = [column.index for column in self._columns if column.part.is_number]
        texts = (cells[index] for _, cells in self._sheet.rows() for index in indexes)
        marks = {shown_numbers.decimal_mark(text) for text in texts if "," in text or "." in text} - {""}
        if not marks:
            return "," if self._sheet.separator == ";" else "."
        return marks.pop() if len(marks) == 1 else ""
