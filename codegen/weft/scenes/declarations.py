"""The records that hold a mod's declarations: packed from the model, and read back as a schema's YAML."""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Iterator, Sequence
from typing import Any

from weft.checks.builtin_types import TIMER
from weft.checks.scope import Declaration
from weft.load import CheckedSchema
from weft.model import Enum, Field, FieldType, Reference, String, Struct
from weft.model.values import Elements, Members, Value
from weft.saves import description
from weft.saves.description import Type, array_of, description_bytes, name_bytes, u32
from weft.saves.reader import Reader, damaged
from weft.scenes.format import DECLARATION, RETIRED
from weft.scenes.leaves import describe_leaf
from weft.scenes.mod_schema import ModSchema, value_of
from weft.scenes.records import Record
from weft.scenes.yaml_text import Verbatim, text_as_yaml

_SECTIONS = ("components", "singletons", "events", "relations")  # by number
_LOCAL, _MANY, _SYMMETRIC, _DESTROYS = 1, 2, 4, 8
_AUDIENCES, _AUDIENCE_SHIFT = ("", "all", "owner", "server"), 4
# Of a field. The bit of each dimension's enum follows that of its type.
_TRANSIENT, _BORROWED, _SMOOTH, _HAS_STEP = 1, 2, 64, 128
_TIMER = _BORROWED  # of a u64, which has no type to borrow
_STEP = struct.Struct("<d")


def _names(names: Sequence[str]) -> bytes:
    return u32(len(names)) + b"".join(map(name_bytes, names))


# An initial value is text, as weft_entity_parse takes it. Flags start with "0|", and inf and nan with a sign,
# so that a reader needs no type to tell them from an enum's value.


def _quoted(text: bytes) -> str:
    chars = text.decode(errors="surrogateescape")
    escaped = (
        c if c.isprintable() and c not in '"\\' else "".join(f"\\x{byte:02x}" for byte in _utf8(c))
        for c in chars
    )
    return f'"{"".join(escaped)}"'


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _element_text(type_: FieldType, value: Any) -> str:
    if isinstance(type_, Struct):
        parts = ((f.name, _initial(f, value.members.get(f.name) if value else None)) for f in type_.fields)
        return f"{{{', '.join(f'{name}: {text}' for name, text in parts if text)}}}"
    if isinstance(type_, Enum) and type_.flags:
        return "0|" + ("|".join(each.name for each in type_.values if (value or 0) >> each.number & 1) or "0")
    if isinstance(type_, Enum):
        return next((each for each in type_.values if each.number == (value or 0)), type_.values[0]).name
    if isinstance(type_, String):
        return _quoted(value or b"")
    if isinstance(type_, Reference) or type_.kind == "ENTITY":
        return "none"
    if type_.kind == "CHAR":
        return f"'\\x{(value or 0) & 255:02x}'"
    if type_.kind == "BOOL":
        return "true" if value else "false"
    return "0" if value is None else repr(value) if math.isfinite(value) else f"{value:+}"


def _zero_text(field: Field, rank: int) -> str:
    type_ = field.type
    if rank < len(field.dimensions) or isinstance(type_, Struct):
        return "[]" if rank < len(field.dimensions) else "{}"
    return type_.values[0].name if isinstance(type_, Enum) and not type_.flags else _element_text(type_, None)


def _initial(field: Field, value: Value, rank: int = 0) -> str:
    """Empty for what is zero in an extension, where an enum counts from 0."""
    if rank == len(field.dimensions):
        text = _element_text(field.type, value)
    else:
        elements: Sequence[Value] = value if isinstance(value, bytes) else [None] * field.dimensions[rank]
        if isinstance(value, Elements):
            elements = [value.at(index) for index in range(value.length)]
        parts = [_initial(field, element, rank + 1) for element in elements]
        while parts and not parts[-1]:
            parts.pop()
        text = f"[{', '.join(part or _zero_text(field, rank + 1) for part in parts)}]"
    return "" if text == _zero_text(field, rank) else text


def _describe(field: Field) -> description.Field:
    type_ = field.type
    element = (
        Type("struct", type_.name.declared, fields=list(map(_describe, type_.fields)))
        if isinstance(type_, Struct)
        else describe_leaf(type_)
    )
    arrays = [Type("array", size=length) for length in field.dimensions]
    for array, enum in zip(arrays, field.indexed_by, strict=False):
        if enum:
            array.name, array.names = enum.name.declared, [value.name for value in enum.values]
    return description.Field(field.name, array_of(element, arrays))


def _notes(field: Field, initial: str, own: set[str]) -> Iterator[bytes]:
    """What a save's description leaves out."""
    marks = _TRANSIENT * field.transient | _SMOOTH * field.smooth | _HAS_STEP * bool(field.step)
    marks |= _TIMER * (field.type == TIMER)
    for place, type_ in enumerate((field.type, *field.indexed_by)):
        if isinstance(type_, Enum | Struct) and type_.name.declared not in own:
            marks |= _BORROWED << place
    yield bytes([marks]) + (_STEP.pack(field.step) if field.step else b"")
    yield _names([name for name in field.former if "." not in name]) + _utf8(initial) + b"\0"
    for enum in (*field.indexed_by, field.type):
        yield from (_names(value.former) for value in (enum.values if isinstance(enum, Enum) else ()))
    for member in field.type.fields if isinstance(field.type, Struct) else ():
        yield from _notes(member, "", own)


def _options(checked: CheckedSchema, declaration: Declaration, value: Struct | None) -> bytes:
    column = checked.data.columns.get(declaration)
    marks, most, most_sources = _LOCAL * declaration.options.boolean("local"), value.max if value else 0, 0
    for relation in (each for each in checked.schema.relations if each.column is column):
        marks, most_sources = _DESTROYS * relation.destroys, relation.max_sources
    for many in (each for each in checked.schema.many_relations if each.column is column):
        marks, most = _MANY | _SYMMETRIC * many.symmetric, many.max
        most_sources = 0 if many.symmetric else many.max_sources
    data = checked.data
    holder = column or data.singletons.get(declaration) or data.events[declaration]
    marks |= _AUDIENCES.index(holder.replicate) << _AUDIENCE_SHIFT
    return bytes([_SECTIONS.index(declaration.section), marks]) + u32(most) + u32(most_sources)


def declaration_records(checked: CheckedSchema, mod: ModSchema) -> Iterator[Record]:
    own = {each.name.declared for each in mod.declarations if each.section == "types"}
    for declaration in (each for each in mod.declarations if each.section in _SECTIONS):
        value, name = value_of(checked, declaration), declaration.name
        fields = (value.item,) if value and value.item else value.fields if value else ()
        described = list(map(_describe, fields))
        defaults = value.defaults if value else Members({})
        if value and value.item:
            described = [description.Field("items", Type("list", name.declared, fields=described))]
            defaults = Members({value.item.name: value.item_default})
        notes = (
            part
            for each in fields
            for part in _notes(each, _initial(each, defaults.members.get(each.name)), own)
        )
        record = Record(DECLARATION, name.declared, description_bytes(described))
        record.add(b"", _options(checked, declaration, value) + _names(name.former) + b"".join(notes))
        yield record
    if mod.retired:
        record = Record(RETIRED, "retired", description_bytes([]))
        for entry in mod.retired:
            record.add(b"", name_bytes(entry))
        yield record


_TEXT = re.compile(rb"[^\0]*\0")
_TOKEN = re.compile(r'"(?:[^"\\]|\\x[0-9a-f]{2})*"|\'\\x[0-9a-f]{2}\'|[\w|.+-]+|[\[\]{}]|[,:] ', re.ASCII)


def _token_as_yaml(token: str) -> str:
    if token[0] == "'":
        return str(int(token[3:5], 16))
    if token[0] == '"':
        data = re.sub(rb"\\x(..)", lambda found: bytes([int(found[1], 16)]), _utf8(token[1:-1]))
        try:
            return text_as_yaml(data.decode())
        except UnicodeDecodeError:
            return str(list(data))
    if token.startswith("0|"):
        return f"[{', '.join(name for name in token.split('|') if name != '0')}]"
    return {"+inf": ".inf", "-inf": "-.inf", "+nan": ".nan"}.get(token, token)


def _text(reader: Reader) -> str:
    if not (found := _TEXT.match(reader.data, reader.at)):
        raise damaged("a text has no end")
    return str(reader.take(len(found[0]))[:-1], errors="replace")


def _without_empty(**entries: Any) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}


class DeclarationReader:
    """`schema` is the YAML that declares the same."""

    def __init__(self) -> None:
        self.schema: dict[str, dict[str, Any]] = {}

    def read(self, name: str, kind: int, reader: Reader) -> None:
        fields, count = description.read_description(reader), reader.integer(4)
        if kind == RETIRED:
            entries = (_text(reader).partition(":") for _ in range(count))
            self.schema["retired"] = {old: successor or None for old, _, successor in entries}
            return
        section, marks, most, most_sources = (reader.integer(size) for size in (1, 1, 4, 4))
        if section >= len(_SECTIONS):
            raise damaged("a declaration is of an unknown kind")
        body = _without_empty(
            local=bool(marks & _LOCAL),
            many=bool(marks & _MANY),
            symmetric=bool(marks & _SYMMETRIC),
            on_target_destroyed=marks & _DESTROYS and "destroy",
            replicate=_AUDIENCES[marks >> _AUDIENCE_SHIFT & 3],
            max=most,
            max_sources=most_sources,
            renamed_from=list(reader.names()),
        )
        if fields and fields[0].type.kind in ("list", "text"):
            body["list"] = self._field(fields[0].type.element, reader)
        elif fields:
            body["fields"] = {each.name: self._field(each.type, reader) for each in fields}
        self.schema.setdefault(_SECTIONS[section], {})[name] = body

    def _field(self, type_: Type, reader: Reader) -> Any:
        marks = reader.integer(1)
        (step,) = _STEP.unpack(reader.take(_STEP.size)) if marks & _HAS_STEP else (0,)
        former, initial = list(reader.names()), _text(reader)
        tokens = _TOKEN.findall(initial)
        if "".join(tokens) != initial:
            raise damaged("an initial value is malformed")
        lengths: list[str] = []
        while type_.kind == "array":
            lengths.append(f"[{type_.name or type_.size}]")
            if type_.names:
                self._declare(type_, reader, marks & _BORROWED << len(lengths))
            type_ = type_.element
        if type_.kind in ("enum", "flags", "struct"):
            self._declare(type_, reader, marks & _BORROWED)
        spelled = f"string({type_.size})" if type_.kind == "string" else type_.name or type_.kind
        if type_.kind == "u64" and marks & _TIMER:
            spelled = TIMER.c_type
        more = _without_empty(
            default=initial and Verbatim("".join(map(_token_as_yaml, tokens))),
            transient=bool(marks & _TRANSIENT),
            step=step,
            smooth=bool(marks & _SMOOTH),
            renamed_from=former,
        )
        return {"type": spelled + "".join(lengths), **more} if more else spelled + "".join(lengths)

    def _declare(self, type_: Type, reader: Reader, is_borrowed: int) -> None:
        if type_.kind == "struct":
            body = {"fields": {each.name: self._field(each.type, reader) for each in type_.fields}}
        else:
            values = {name: _without_empty(renamed_from=list(reader.names())) for name in type_.names}
            body = {"flags" if type_.kind == "flags" else "enum": values}
        if not is_borrowed:
            self.schema.setdefault("types", {})[type_.name] = body
