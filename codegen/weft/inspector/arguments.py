"""The members of a request's JSON, each checked as it is read."""

from __future__ import annotations

from weft.inspector.errors import invalid
from weft.inspector.values import Json


class Arguments:
    def __init__(self, members: Json) -> None:
        if not isinstance(members, dict):
            raise invalid("Expected a JSON object.")
        self._members = members

    def raw(self, name: str, default: Json = None) -> Json:
        value = self._members.get(name)
        return default if value is None else value

    def text(self, name: str, default: str | None = None) -> str:
        value = self.raw(name, default)
        if not isinstance(value, str):
            raise invalid(f"Expected text for {name}.")
        return value

    def flag(self, name: str) -> bool:
        value = self.raw(name, False)
        if not isinstance(value, bool):
            raise invalid(f"Expected true or false for {name}.")
        return value

    def number(self, name: str, most: int = 0xFFFFFFFE, default: int | None = None) -> int:
        value = self.raw(name, default)
        if isinstance(value, bool) or not isinstance(value, int) or not 0 <= value <= most:
            raise invalid(f"Expected a whole number from 0 to {most} for {name}.")
        return value

    def items(self, name: str, most: int) -> list[Json]:
        value = self.raw(name, [])
        if not isinstance(value, list) or len(value) > most:
            raise invalid(f"Expected a list of at most {most} for {name}.")
        return value

    def texts(self, name: str, most: int) -> list[str]:
        return [Arguments({name: each}).text(name) for each in self.items(name, most)]

    def reals(self, name: str, count: int) -> list[float]:
        """That many, or none."""
        values = self.items(name, count)
        if 0 < len(values) < count or not all(
            isinstance(it, int | float) and abs(it) < 1e308 for it in values
        ):
            raise invalid(f"Expected {count} finite numbers for {name}.")
        return [float(value) for value in values]
