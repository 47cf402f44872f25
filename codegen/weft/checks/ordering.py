"""Checks the keys of `order_by`: `Sprite.layer`, `-Position.y`, `ChildOf`."""

from __future__ import annotations

from weft.checks.data import Data
from weft.checks.defaults import BROKEN
from weft.checks.scope import Scope
from weft.model import Column, Field, FieldType, OrderKey, String, Struct
from weft.syntax.nodes import Text
from weft.syntax.values import Options
from weft.wording import quote, suggest


def check_order(scope: Scope, data: Data, options: Options) -> dict[OrderKey, Text]:
    keys: dict[OrderKey, Text] = {}
    seen: dict[tuple[Column, tuple[Field, ...]], Text] = {}
    action = f"{options.owner} orders by"
    for text in options.names("order_by"):
        head, *steps = text.value.removeprefix("-").strip().split(".")
        found = scope.resolve(Text(text.place, head), ["components", "relations"], action)
        if not found:
            continue
        column = data.columns[found]
        path = _path(scope, column, steps, text, f"{action} {quote(text.value)}")
        if path is None:
            continue
        if (column, path) in seen:
            scope.values.repeated(text, seen[column, path], f"{action} {quote(text.value)} twice")
        seen[column, path] = text
        keys[OrderKey(column, path, text.value.startswith("-"))] = text
    return keys


def _path(
    scope: Scope, column: Column, steps: list[str], text: Text, action: str
) -> tuple[Field, ...] | None:
    if column.kind == "relation" and not steps:
        return ()
    path: list[Field] = []
    reached: FieldType | None = column.value
    walked = column.name.declared
    for step in steps:
        fields = {f.name: f for f in reached.fields} if isinstance(reached, Struct) else {}
        if step not in fields:
            if reached is not BROKEN:
                message = f"{action}, but '{walked}' has no field {quote(step)}"
                scope.report.error(text.place, message, suggest(step, fields))
            return None
        path.append(fields[step])
        reached, walked = fields[step].type, f"{walked}.{step}"
    if reached is BROKEN:
        return None
    if reached is None or isinstance(reached, Struct | String) or any(f.dimensions for f in path):
        inner = reached.fields if isinstance(reached, Struct) else ()
        hint = f"name a field, such as '{walked}.{inner[0].name}'" if inner else ""
        message = f"{action}, which is not a single number, bool, enum or entity"
        scope.report.error(text.place, message, hint)
        return None
    return tuple(path)
