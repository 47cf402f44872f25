"""A spreadsheet's CSV export, as rows of text under a header. It knows nothing of types."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NoReturn

from weft import limits
from weft.diagnostics import Location, Report, Source

KEY = "key"

_SEPARATORS = ",;\t"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
_FENCE = "```"  # ends a sheet that was pasted from Markdown
_SAVE_AS = "save it as 'CSV UTF-8', or with the character set UTF-8"


def column_letters(column: int) -> str:
    """As a spreadsheet shows the column of that index."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class _Cells(Source):
    """A location's line and column are a cell's row and column, whatever those are in the text."""

    def subject(self, location: Location) -> str:
        return f"row {location.line + 1}, column {column_letters(location.column)}" if location.width else ""


class Sheet:
    """Rows and columns count from 0. A fault that hides the rest of the file is fatal."""

    def __init__(self, path: Path, data: bytes, report: Report, is_known: Callable[[str], bool]) -> None:
        """`is_known` tells whether a heading names a field, and so helps to find the header."""
        self._source, self._data, self._report = _Cells(path), data, report
        self.separator = ","
        self._line_count = max(data.count(b"\n"), data.count(b"\r"))
        if self._line_count > limits.SHEET_LINES:
            report.fatal(self.location(0), f"the sheet has more than {limits.SHEET_LINES:,} lines")
        self._check_cells(max(map(data.count, _SEPARATORS.encode())))
        try:
            stated = _SEPARATOR_LINE.fullmatch(self._lines().readline())
            self._skipped = 1 if stated else 0  # Excel does not show that line
            found = [row for each in (stated[1] if stated else _SEPARATORS) for row in self._headers(each)]
        except UnicodeDecodeError:
            self._refuse_encoding()
        if not found:
            message = f"the sheet has no column headed '{KEY}' in its first {limits.SHEET_TITLE_ROWS} rows"
            report.fatal(
                self.location(0), message, "head the rows' names with it, and other columns with fields"
            )
        self.separator, self.header_row, self.header = max(
            found, key=lambda each: (sum(map(is_known, each[2])), -each[1])
        )
        while not self.header[-1]:
            self.header.pop()
        self._check_cells(self._line_count * len(self.header))
        self.key_column = [heading.lower() for heading in self.header].index(KEY)

    def location(self, row: int, column: int | None = None) -> Location:
        return Location(self._source, row, column or 0, column is not None)

    def _check_cells(self, count: int) -> None:
        if count > limits.SHEET_CELLS:
            self._report.fatal(self.location(0), f"the sheet has more than {limits.SHEET_CELLS:,} cells")

    def _lines(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self._data), "utf-8-sig")

    def _cells(self, separator: str) -> Iterator[list[str]]:
        lines = islice(self._lines(), self._skipped, None)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)

    def _headers(self, separator: str) -> Iterator[tuple[str, int, list[str]]]:
        with suppress(csv.Error):  # as the wrong separator may cause
            for row, cells in enumerate(islice(self._cells(separator), limits.SHEET_TITLE_ROWS)):
                headings = [cell.strip() for cell in cells]
                if KEY in map(str.lower, headings):
                    yield separator, row, headings

    def _refuse_encoding(self) -> NoReturn:
        """Finds the cell by the bytes before the fault, in which separators and quotes are ASCII."""
        start = 0
        try:
            self._data.decode()
        except UnicodeDecodeError as error:
            start = error.start
        before = self._data[:start].decode() + "?"
        row, cells = 0, ["?"]
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(before, None), delimiter=max(_SEPARATORS, key=before.count))
            for row, cells in enumerate(reader):  # noqa: B007
                pass
        where = row, len(cells) - 1
        message = f"the text is not UTF-8: it has the byte 0x{self._data[start]:02X}"
        self._report.fatal(self.location(*where), message, _SAVE_AS)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Those below the header, unless empty or a copy of it. Cells are stripped, and span the header."""
        row, width = self.header_row, len(self.header)
        try:
            for row, raw in islice(enumerate(self._cells(self.separator)), self.header_row + 1, None):
                cells = list(map(str.strip, raw))
                if any(cells) and cells != [_FENCE] and (width == 1 or cells[:width] != self.header):
                    yield row, cells if len(cells) >= width else cells + [""] * (width - len(cells))
        except UnicodeDecodeError:
            self._refuse_encoding()
        except csv.Error as error:
            message = f"cannot read row {row + 2}: {error}"
            hint = 'a cell that starts with " must end with one, and has "" for each inside'
            self._report.fatal(self.location(row + 1), message, hint)
