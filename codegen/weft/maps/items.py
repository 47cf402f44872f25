"""The parts of an editor's file, each with its place."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from weft.diagnostics import Diagnostic, Location, SchemaError, Source
from weft.wording import one_of, quote, whole_number

_LARGEST = (1 << 31) - 1


@dataclass(eq=False)
class MapSource(Source):
    subjects: dict[tuple[int, int], str] = field(default_factory=dict)  # by line and column

    def subject(self, location: Location) -> str:
        return self.subjects.get((location.line, location.column), "")


def fail(location: Location, message: str, hint: str = "") -> NoReturn:
    """For a file that no editor would write, or one past a limit. A designer's slips go to the report."""
    raise SchemaError([Diagnostic(location, message, hint)])


class Item(dict[str, Any]):
    """An object of JSON, or an element of XML, where numbers are text. A getter fails on a wrong value."""

    __slots__ = ("location",)
    location: Location

    def call(self, subject: str) -> str:
        """Errors at this item start with that."""
        source, line, column, _ = self.location
        assert isinstance(source, MapSource)
        source.subjects[line, column] = subject
        return subject

    def refuse(self, key: str, expected: str) -> NoReturn:
        value = self.get(key)
        found = "missing" if value is None else quote(str(value))
        fail(self.location, f"'{key}' must be {expected}, but is {found}")

    def text(self, key: str, default: str = "") -> str:
        value = self.get(key)
        if value is not None and not isinstance(value, str):
            self.refuse(key, "text")
        return value or default

    def choice(self, key: str, *choices: str) -> str:
        """The first is the default."""
        value = self.text(key, choices[0])
        if value not in choices:
            self.refuse(key, one_of(filter(None, choices)))
        return value

    def number(self, key: str, default: float | None = 0) -> float:
        value = _number(self.get(key, default))
        if value is None:
            self.refuse(key, "a number")
        return value

    def integer(self, key: str, default: int | None = 0, low: int = 0, high: int = _LARGEST) -> int:
        value = _number(self.get(key, default))
        if value is None or value % 1 or not low <= value <= high:
            self.refuse(key, whole_number(low, high))
        return int(value)

    def signed(self, key: str) -> int:
        return self.integer(key, 0, -_LARGEST)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.get(key, default)
        if value not in (True, False, "1", "0", "true", "false"):
            self.refuse(key, "true or false")
        return value in (True, "1", "true")

    def numbers(self, key: str, count: int) -> list[float]:
        values = self.get(key)
        numbers = [n for n in map(_number, values) if n is not None] if isinstance(values, list) else []
        if len(numbers) != count:
            self.refuse(key, f"a list of {count} numbers")
        return numbers

    def child(self, key: str) -> Item | None:
        value = self.get(key)
        if value is not None and not isinstance(value, Item):
            self.refuse(key, "an object")
        return value

    def list_of(self, key: str, type_: type, noun: str) -> Sequence[Any]:
        values = self.get(key) or []
        if not isinstance(values, list) or not all(isinstance(value, type_) for value in values):
            self.refuse(key, f"a list of {noun}")
        return values

    def children(self, key: str) -> Sequence[Item]:
        return self.list_of(key, Item, "objects")


def _number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    # No sum or product of a few such numbers overflows.
    return number if math.fabs(number) < 1e18 else None
