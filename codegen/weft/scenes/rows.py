"""Checks a scene's `tables`. All keys are listed first, so that any value may refer to any row."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from weft import limits
from weft.diagnostics import Location, Note, Report
from weft.model import Table
from weft.scenes.cells import FAILED_FORMULA, NOTE, CellReader, loosely, split_items
from weft.scenes.keys import RENAMED_FROM
from weft.scenes.names import Names
from weft.scenes.row_keys import RowKeys, key_fault
from weft.scenes.sheets import Sheet
from weft.scenes.values import Position, ValueReader, Written
from weft.syntax.imports import Files
from weft.syntax.nodes import List, Map, Node, Text, is_nothing
from weft.syntax.values import Values
from weft.wording import quote

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".gsheet")

# The label of a line that adds up others, and what its other cells look like.
_TOTAL = re.compile(
    r"(#\s*)?((sub-?|grand )?totals?|totale|totaal|gesamt|sum|summe|somme|suma)\s*:?", re.IGNORECASE
)
_AMOUNT = re.compile(r"\W*\d[\W\d]*")

# A row's key, where that is, and its former keys.
_Heading = tuple[str, Location, Sequence[Text]]


class _InPlace(NamedTuple):
    entries: Sequence[tuple[Text, Node]]

    def headings(self, values: Values) -> Iterator[_Heading]:
        for key, node in self.entries:
            entries = node.entries if isinstance(node, Map) else ()
            lists = (part for name, part in entries if name.value == RENAMED_FROM)
            what = f"'{RENAMED_FROM}' of row {quote(key.value)}"
            yield key.value, key.location, [name for part in lists for name in values.names(part, what)]

    def rows(self, table: Table, reader: ValueReader, _: Report) -> Iterator[tuple[str, Written]]:
        for key, node in self.entries:
            if isinstance(node, Map):
                node = Map(node.location, [each for each in node.entries if each[0].value != RENAMED_FROM])
            yield key.value, reader.whole(None, node, table.value, f"row {quote(key.value)}", Position(0))


def _is_line_of_totals(filled: list[str]) -> bool:
    words = [cell for cell in filled if not _AMOUNT.fullmatch(cell)]
    return len(filled) > len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))


class _InSheet(NamedTuple):
    sheet: Sheet

    def _keyed(self, report: Report) -> Iterator[tuple[int, str, list[str]]]:
        sheet = self.sheet
        notes = {index for index, heading in enumerate(sheet.header) if heading.startswith(NOTE)}
        for row, cells in sheet.rows():
            key = cells[sheet.key_column]
            if FAILED_FORMULA.fullmatch(key):
                message = f"the key is {quote(key)}, which is a spreadsheet's sign of an error"
                report.error(sheet.location(row, sheet.key_column), message, "mend that cell there")
            elif not key or key.startswith(NOTE) or _TOTAL.fullmatch(key):
                filled = [cell for index, cell in enumerate(cells) if cell and index not in notes]
                if not filled or (len(filled) == 1 and filled[0].startswith(NOTE)):
                    continue
                if _is_line_of_totals(filled):
                    if key and not key.startswith(NOTE):
                        message = f"{quote(key)} may be a row or a line of totals"
                        hint = f"write '{NOTE} {key}' to leave it out, or give that row in the scene file"
                        report.error(sheet.location(row, sheet.key_column), message, hint)
                    continue
            if key:
                yield row, key, cells
            else:
                message = "a row with values needs a key"
                hint = f"a row whose only cell starts with '{NOTE}' is a note"
                report.error(sheet.location(row, sheet.key_column), message, hint)

    def headings(self, values: Values) -> Iterator[_Heading]:
        sheet = self.sheet
        at = next((i for i, word in enumerate(sheet.header) if loosely(word) == loosely(RENAMED_FROM)), None)
        for row, key, cells in self._keyed(values.report):
            former: Sequence[Text] = ()
            if at is not None and cells[at]:
                former = [Text(sheet.location(row, at), name) for name in split_items(cells[at])]
            yield key, sheet.location(row, sheet.key_column), former

    def rows(self, table: Table, reader: ValueReader, report: Report) -> Iterator[tuple[str, Written]]:
        values = CellReader(self.sheet, table.value, reader, report).values
        return ((key, values(row, cells)) for row, key, cells in self._keyed(report))


_Origin = _InPlace | _InSheet


class Rows:
    """Only the root's rows are packed. Its imports give keys."""

    def __init__(self, values: Values, names: Names, keys: RowKeys, reader: ValueReader) -> None:
        self._values, self._names, self._keys, self._reader = values, names, keys, reader
        self._report = values.report
        self._bytes_left = limits.SHEET_BYTES
        self._own: dict[Table, list[_Origin]] = {}
        self.sheets: list[Path] = []  # all that were read
        self.renamed: dict[Table, dict[str, str]] = {}  # the root's keys, by their former ones

    def add(self, table: Table, entries: Sequence[tuple[Text, Node]]) -> None:
        """More rows of the root's, as under `tables`. Call it before `list_keys`."""
        self._own.setdefault(table, []).append(_InPlace(entries))

    def list_keys(self, files: Files) -> None:
        for file in files.in_order:
            is_root = file is files.in_order[-1]
            origins = self._own if is_root else {}
            for name, node in self._values.entries(file.content.get("tables"), "'tables'"):
                if table := self._names.table(name):
                    parts = node.items if isinstance(node, List) else [node]
                    origins.setdefault(table, []).extend(
                        origin for part in parts if (origin := self._origin(table, part, file.path))
                    )
            for table, each in origins.items():
                renamed = self._list(table.value.name.declared, each)
                if is_root:
                    self.renamed[table] = renamed

    def own(self) -> Iterator[tuple[Table, Iterator[tuple[str, Written]]]]:
        for table, origins in self._own.items():
            for origin in origins:
                yield table, origin.rows(table, self._reader, self._report)

    def _origin(self, table: Table, node: Node, scene: Path) -> _Origin | None:
        if isinstance(node, Map):
            return _InPlace(node.entries)
        what = f"table '{table.value.name.declared}'"
        name = None if is_nothing(node) else self._values.text(node, what, "a sheet's path, or rows by key")
        return self._sheet(table, name, scene.parent / name.value.replace("\\", "/")) if name else None

    def _sheet(self, table: Table, name: Text, path: Path) -> _InSheet:
        """A failure is fatal, as each reference to its rows would be reported."""
        if path.suffix.lower() in _WORKBOOKS:
            message = f"{quote(name.value)} is a workbook, which is not read"
            self._report.fatal(name.location, message, "save its sheet as 'CSV UTF-8', and name that file")
        try:
            with path.open("rb") as stream:
                data = stream.read(self._bytes_left + 1)
        except (OSError, ValueError) as error:  # ValueError: a character that no path may have
            message = f"cannot read {quote(name.value)}: {getattr(error, 'strerror', error)}"
            self._report.fatal(name.location, message, "a path is relative to the file that names it")
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            size = limits.SHEET_BYTES // limits.MEGABYTE
            self._report.fatal(name.location, f"the sheets of the scene and its imports are over {size} MB")
        self.sheets.append(path)
        fields = {loosely(field.name) for field in table.value.fields}
        return _InSheet(Sheet(path, data, self._report, lambda word: loosely(word.split(".")[0]) in fields))

    def _headings(self, origins: list[_Origin]) -> Iterator[_Heading]:
        return (heading for origin in origins for heading in origin.headings(self._values))

    def _list(self, table: str, origins: list[_Origin]) -> dict[str, str]:
        """Of one file. Returns its renamed keys."""
        keys: set[str] = set()
        repeated: list[Text] = []
        formers: list[tuple[Text, str]] = []
        for count, (key, location, former) in enumerate(self._headings(origins)):
            if count == limits.TABLE_ROWS:
                self._report.fatal(location, f"table '{table}' has more than {limits.TABLE_ROWS:,} rows")
            if fault := key_fault(key):
                self._report.error(location, f"{quote(key)} is not a valid key", fault)
            elif key in keys and len(repeated) < limits.ERRORS:
                repeated.append(Text(location, key))
            keys.add(key)
            if former:
                formers += ((name, key) for name in former)
        if repeated:
            self._report_repeated(table, origins, repeated)
        renamed: dict[str, str] = {}
        for name, key in formers:
            if fault := key_fault(name.value):
                self._report.error(name.location, f"{quote(name.value)} is not a valid key", fault)
            elif name.value in keys or renamed.setdefault(name.value, key) != key:
                message = f"row {quote(key)} is renamed from {quote(name.value)}, which is in use"
                self._report.error(name.location, message, "a key in a save can have only one meaning")
            self._keys.renamed[table, name.value] = key
        keys |= self._keys.known.get(table, set()) - renamed.keys()
        self._keys.known[table] = keys
        return renamed

    def _report_repeated(self, table: str, origins: list[_Origin], repeated: list[Text]) -> None:
        wanted = {key.value for key in repeated}
        firsts: dict[str, Location] = {}
        for key, location, _ in self._headings(origins):
            if key in wanted:
                firsts.setdefault(key, location)
        for again in repeated:
            message = f"table '{table}' has the key {quote(again.value)} twice"
            note = Note(firsts[again.value], "the first is here")
            self._report.error(again.location, message, "give one of them another key", note)
