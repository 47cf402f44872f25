"""Checks indexes: by key, and by place."""

from __future__ import annotations

from weft import limits
from weft.checks.data import Data
from weft.checks.paths import follow_path
from weft.checks.scope import Declaration, Scope
from weft.checks.terms import Terms
from weft.model import FieldPath, Index, Scalar
from weft.model.layout import key_width
from weft.syntax.nodes import Text
from weft.syntax.values import Options
from weft.wording import quote

_FLOATS = {"F32", "F64"}
_NO_NUMBERS = {"BOOL", "CHAR", "ENTITY"}


def check_indexes(scope: Scope, data: Data) -> dict[Declaration, Index]:
    indexes: dict[Declaration, Index] = {}
    counts = {"key": 0, "point": 0}
    for declaration in scope.sections["indexes"]:
        options = declaration.options
        kind = "point" if "point" in options.keys and "key" not in options.keys else "key"
        parts = _parts(scope, data, options, kind)
        if not options.names(kind):
            hint = "write {key: Name.text}, or {point: [Position.x, Position.y], cell: 32}"
            scope.report.error(declaration.key.location, f"{options.owner} needs a 'key' or a 'point'", hint)
        cell = (
            _check_point(scope, data, declaration) if kind == "point" else _check_key(scope, options, parts)
        )
        terms = Terms(scope, data, options)
        for part, name in parts.items():
            terms.all.setdefault(part.column, name)
        query = terms.query(scope.report, options.owner)
        indexes[declaration] = Index(
            counts[kind], declaration.name, options.doc(), query, tuple(parts), cell, terms.unmentioned()
        )
        counts[kind] += 1
    return indexes


def _parts(scope: Scope, data: Data, options: Options, kind: str) -> dict[FieldPath, Text]:
    parts: dict[FieldPath, Text] = {}
    expected = "a single number" if kind == "point" else "a single integer, bool, enum, entity or string"
    for text in options.names(kind):
        head, *steps = text.value.split(".")
        found = scope.resolve(
            Text(text.location, head), ["components"], f"the {kind} of {options.owner} names"
        )
        if not found:
            continue
        action = f"the {kind} of {options.owner} has {quote(text.value)}"
        path = follow_path(scope.report, data.columns[found], steps, text, action, expected, kind == "key")
        if not path:
            continue
        last, part = path[-1].type, FieldPath(data.columns[found], path)
        if kind == "point" and (not isinstance(last, Scalar) or last.kind in _NO_NUMBERS):
            scope.report.error(text.location, f"{action}, which is not {expected}")
        elif kind == "key" and isinstance(last, Scalar) and last.kind in _FLOATS:
            hint = "to find entities near a place, use 'point' and 'cell'"
            scope.report.error(text.location, f"{action}, which is not {expected}", hint)
        elif part in parts:
            scope.values.repeated(text, parts[part], f"{action} twice")
        else:
            parts[part] = text
    return parts


def _check_key(scope: Scope, options: Options, parts: dict[FieldPath, Text]) -> float:
    options.refuse("point", "it has a 'key'", "make two indexes")
    if "key" in options.keys and "point" not in options.keys:
        options.refuse("cell", "it has a 'key', and only a 'point' lies in a cell")
    width = 0
    for part, text in parts.items():
        width += key_width(part.path[-1].type)
        if width > limits.KEY_BYTES:
            scope.report.error(
                text.location, f"the key of {options.owner} is longer than {limits.KEY_BYTES} bytes"
            )
            break
        if part.column.local != next(iter(parts)).column.local:
            message = f"the key of {options.owner} mixes local components with others"
            scope.report.error(text.location, message, "put the key's parts in one component")
            break
    return 0.0


def _check_point(scope: Scope, data: Data, declaration: Declaration) -> float:
    options = declaration.options
    if len(options.names("point")) not in (0, 2, 3):
        message = f"the point of {options.owner} must have two or three numbers"
        scope.report.error(options.keys["point"].location, message, "write [Position.x, Position.y]")
    if "cell" not in options:
        hint = "give it the radius that you search most often, such as 'cell: 32'"
        scope.report.error(
            declaration.key.location, f"{options.owner} has a 'point', and needs a 'cell'", hint
        )
    return data.constants.real(options, "cell", *limits.CELLS, "units") or 1.0
