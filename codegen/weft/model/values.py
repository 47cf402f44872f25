"""Values of a schema's types, such as defaults. They become C only in emit/initializers.py."""

from __future__ import annotations

from weft import limits


class Members:
    """A struct's value. Members left out are zero."""

    def __init__(self, members: dict[str, Value]) -> None:
        self.members = {name: value for name, value in members.items() if count_of(value)}
        self.count: int = sum(map(count_of, self.members.values()))


class Elements:
    """An array's value: the first elements, then `rest` up to its length."""

    def __init__(self, first: list[Value], rest: Value, length: int) -> None:
        self.first, self.rest, self.length = first, rest, length
        self.count: int = sum(map(count_of, first)) + count_of(rest) * (length - len(first))

    def at(self, index: int) -> Value:
        return self.first[index] if index < len(self.first) else self.rest


# None is zero, of any type. A char is its code, an enum's value is its number, flags are their bits,
# and text is UTF-8.
Value = bool | int | float | bytes | Members | Elements | None


def count_of(value: Value) -> int:
    """How many literals it takes to write the parts that are not zero."""
    if isinstance(value, Members | Elements):
        return value.count
    return (
        len(value)
        if isinstance(value, bytes) and len(value) > limits.STRING_LITERAL
        else int(value is not None)
    )
