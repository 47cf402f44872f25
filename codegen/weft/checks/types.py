"""Checks the `types` section, the values of components, and the fields of everything that has them."""

from __future__ import annotations

import re
from dataclasses import replace

from weft import limits
from weft.checks import reserved, spelling
from weft.checks.builtin_types import CURES, SCALARS, cure_for_default
from weft.checks.constants import Constants
from weft.checks.defaults import BROKEN, Defaults
from weft.checks.enums import check_enum
from weft.checks.foreign import check_foreign
from weft.checks.moves import Moves
from weft.checks.scope import Declaration, Scope, former_names
from weft.diagnostics import Note
from weft.model import Enum, Field, FieldType, Foreign, Name, Reference, Scalar, String, Struct
from weft.model.layout import is_saved, layout_of, layout_of_fields
from weft.model.values import Members, Value
from weft.syntax import keys
from weft.syntax.nodes import List, Map, Node, Text, long_form
from weft.syntax.values import Options
from weft.wording import quote, suggest

PREFAB = "prefab"

_FIELD_TYPE = re.compile(r"(?P<base>[^()\[\]]+)(\((?P<size>[^()]*)\) ?)?(?P<array>(\[[^\]]*\] ?)*)")
_LIST_TYPE = re.compile(
    r"(\w+(?:\(\w+\))?) ?\[ ?\]|(?:std::)?(?i:list|vector|vec|array) ?[(<] ?([\w()]+?) ?[)>]"
)


def _item_meant(node: Node) -> str:
    """The i32 of `i32[]`, `list(i32)`, `vector<i32>`, `[i32]` or `{list: i32}`."""
    if isinstance(node, Map) and [key.value for key, _ in node.entries] == ["list"]:
        item = node.entries[0][1]
        return item.value if isinstance(item, Text) else ""
    if isinstance(node, List) and len(node.items) == 1 and isinstance(node.items[0], Text):
        return node.items[0].value
    match = _LIST_TYPE.fullmatch(node.value.strip()) if isinstance(node, Text) else None
    return (match[1] or match[2]) if match else ""


def _holds_floats(type_: FieldType) -> bool:
    """Each struct is looked at once, however often it is nested."""
    waiting, seen = [type_], set()
    while waiting:
        each = waiting.pop()
        if isinstance(each, Scalar) and each.kind in ("F32", "F64"):
            return True
        if isinstance(each, Struct) and each not in seen:
            seen.add(each)
            waiting += (field.type for field in each.fields if not field.transient)
    return False


class Types:
    def __init__(self, scope: Scope, constants: Constants) -> None:
        self.defaults = Defaults(scope.values, constants)
        # Types, and components with fields, each after those it contains.
        self.declared: dict[Declaration, Enum | Struct] = {}
        self.prefab: Reference | None = None  # once a field has that type
        self._tags: set[Declaration] = set()
        self._usable = [*scope.sections["types"], *scope.sections["components"]]
        self._scope = scope
        self._moves = Moves(scope)
        self._constants = constants
        self._values = scope.values
        self._report = scope.report
        self._open: list[Declaration] = []  # the types being built, outermost first
        self._foreign = {
            declaration: check_foreign(scope.values, declaration.options)
            for declaration in scope.sections["types"]
            if "c_type" in declaration.options
        }
        # In C++ a member would hide a type of the same name from the members after it.
        self._type_names = {d.name.type for d in self._usable}
        self._type_names.update(f"{d.name.type}_Id" for d in scope.sections["tables"])
        self._type_names.update(*(re.findall(r"\w+", f.c_type) for f in self._foreign.values()))
        for declaration in self._usable:
            self._build(declaration)

    def _build(self, declaration: Declaration) -> None:
        if declaration in self.declared or declaration in self._tags:
            return
        self._open.append(declaration)
        if "enum" in declaration.options or "flags" in declaration.options:
            self.declared[declaration] = check_enum(self._scope, self._constants, declaration)
        elif declaration.section == "types":
            self.declared[declaration] = self._named_struct(declaration)
        elif (value := self._component(declaration)).fields or value.item:
            self.declared[declaration] = value
        else:
            self._tags.add(declaration)
        self._open.pop()

    def _component(self, declaration: Declaration) -> Struct:
        options = declaration.options
        align = options.integer("align", 1, limits.ALIGNMENT)
        if align & (align - 1) and (node := options.get("align")):
            self._values.mismatch(node, options.what("align"), "a power of two")
        return self.struct_or_list(declaration, align)

    def struct_or_list(self, declaration: Declaration, align: int = 0) -> Struct:
        """The value of a component or a singleton."""
        options = declaration.options
        node = options.get("list")
        if node is None:
            options.refuse("max", "it is no list", "to limit the entities that hold it, use 'capacity'")
            return self.struct(declaration, align=align)
        options.refuse(
            "fields", "it is a list", "declare the fields under 'types', and make it a list of that"
        )
        options.refuse("align", "it is a list", "make it a list of a component that has 'align'")
        options.refuse("hooks", "it is a list, and Weft owns its items", "use a listener or a watch")
        return self._list(declaration, options, node)

    def _list(self, declaration: Declaration, options: Options, node: Node) -> Struct:
        """`options` are those of the declaration, or of a table's field."""
        if isinstance(node, Map) and not any(key.value == "type" for key, _ in node.entries):
            hint = "declare the fields under 'types', and make it a list of that"
            self._report.error(node.location, f"the items of {options.owner} have no type", hint)
            return BROKEN
        details = Options(
            self._values, long_form(node, "type"), f"an item of {options.owner}", ("type", "default", "step")
        )
        item = self._field(Text(options.keys["list"].location, "item"), details)
        if layout_of_fields((item,)).size > limits.VALUE_BYTES:
            self._too_large(declaration)
        if item.type is not BROKEN and not is_saved(item.type) and not options.boolean("local"):
            message = f"the items of {options.owner} have nothing that can be saved"
            self._report.error(node.location, message, "add 'local: true'" * (options is declaration.options))
        default = self.defaults.of_field(item, details.get("default"), f"the default of {details.owner}")
        self.defaults.within_limit(Members({"item": default}), declaration.key.location, options.owner)
        most = self._constants.capacity(options, "max", limits.ITEMS)
        return Struct(
            declaration.name, options.doc(), (), Members({}), item=item, item_default=default, max=most
        )

    def _too_large(self, declaration: Declaration) -> None:
        size = limits.VALUE_BYTES // limits.MEGABYTE
        self._report.fatal(declaration.key.location, f"{declaration.owner} is larger than {size} MB")

    def _named_struct(self, declaration: Declaration) -> Struct:
        options, foreign = declaration.options, self._foreign.get(declaration)
        if not foreign:
            for key in ("header", "opaque"):
                options.refuse(key, "it has no 'c_type'")
        elif options.boolean("opaque"):
            options.refuse("fields", "it is opaque")
            return Struct(declaration.name, options.doc(), (), Members({}), foreign=foreign, opaque=True)
        elif foreign.c_type.endswith("*"):
            options.refuse("fields", "it is a pointer", "write 'opaque: true' instead")
        struct = self.struct(declaration, foreign=foreign)
        if not struct.fields:
            hint = "give it 'fields', or 'opaque: true'" if foreign else "give it 'fields', 'enum' or 'flags'"
            self._report.error(declaration.key.location, f"{options.owner} has no fields", hint)
            return BROKEN
        if layout_of(struct).depth > limits.TYPE_NESTING:
            self._too_deep(declaration)
        return struct

    def _too_deep(self, declaration: Declaration) -> None:
        message = f"{declaration.owner} nests types more than {limits.TYPE_NESTING} deep"
        self._report.fatal(declaration.key.location, message)

    def struct(
        self,
        declaration: Declaration,
        *,
        key: str = "fields",
        name: Name | None = None,
        align: int = 0,
        foreign: Foreign | None = None,
    ) -> Struct:
        """The struct of the fields under one key of a declaration."""
        options, location = declaration.options, declaration.key.location
        fields, value = self._fields(declaration, key, escape=foreign is None)
        layout = layout_of_fields(fields, align)
        if layout.size > limits.VALUE_BYTES:
            self._too_large(declaration)
        return Struct(
            name=name or declaration.name,
            doc=options.doc() if name is None else "",
            fields=fields,
            defaults=self.defaults.within_limit(value, location, options.owner),
            align=layout.align if align else 0,  # C refuses less than the natural alignment
            foreign=foreign,
        )

    def _field_entries(self, declaration: Declaration, key: str) -> list[tuple[Text, Node]]:
        """An event for the server has a field for its sender, declared or not."""
        options = declaration.options
        entries = list(self._values.entries(options.get(key), options.what(key)))
        audience = options.get("replicate")
        is_for_server = isinstance(audience, Text) and audience.value == "server"
        if declaration.section == "events" and is_for_server and all(n.value != "player" for n, _ in entries):
            location = options.keys["replicate"].location
            entries.append((Text(location, "player"), Text(location, "u8")))
        return entries

    def _fields(
        self, declaration: Declaration, key: str, *, escape: bool
    ) -> tuple[tuple[Field, ...], Members]:
        options, in_table = declaration.options, declaration.section == "tables"
        may_move = declaration.section == "components"
        fields: list[Field] = []
        defaults: dict[str, Value] = {}
        siblings: dict[str, tuple[Text, Options]] = {}
        for name, body in self._field_entries(declaration, key):
            is_list = in_table and isinstance(body, Map) and any(k.value == "list" for k, _ in body.entries)
            if _item_meant(body) and isinstance(body, Map) and not is_list:
                body = Map(body.location, [(Text(body.location, "type"), body)])
            body = long_form(body, "type")
            if name.value in keys.SECTIONS and self._values.misindented((name, body), "field", keys.FIELD):
                continue
            owner = f"field {quote(name.value)} of {options.owner}"
            details = Options(self._values, body, owner, keys.LIST_FIELD if is_list else keys.FIELD)
            field = self._list_field(declaration, name, details) if is_list else self._field(name, details)
            if may_move:
                field = replace(field, former=self._moves.former_names(details))
            if escape and self._is_taken(field.name):
                field = replace(field, member=f"{field.name}_")
            elif field.name in reserved.KEYWORDS:
                self._report.error(name.location, f"{owner} is a keyword in C or C++")
            if field.member in siblings:
                self._same_member(name, siblings[field.member][0], owner, field.member)
                continue
            siblings[field.member] = name, details
            fields.append(field)
            what = f"the default of {owner}"
            defaults[field.name] = self.defaults.of_field(field, details.get("default"), what)
        self._scope.check_former_names(siblings.values(), may_move=may_move)
        return tuple(fields), Members(defaults)

    def _is_taken(self, word: str) -> bool:
        return word in self._type_names or self._could_be_generated(word) or reserved.is_taken(word)

    def _could_be_generated(self, word: str) -> bool:
        """True for names shaped like the output's macros: GAME_EACH, GameMovers_family."""
        scope = self._scope
        if word.startswith(f"{scope.prefix.macro}_") and word.isupper():
            return True
        if not word.startswith(scope.prefix.type):
            return False
        declared = word.removeprefix(scope.prefix.type).rpartition("_")[0]
        return bool(scope.find(declared, "families") or scope.find(declared, "systems"))

    def _same_member(self, name: Text, first: Text, owner: str, member: str) -> None:
        if name.value == first.value:
            self._values.repeated(name, first, f"{owner} is declared twice")
        else:
            note = Note(first.location, f"field '{first.value}' is declared here")
            message = f"{owner} and field '{first.value}' are both '{member}' in C"
            self._report.error(name.location, message, "rename one of them", note)

    def _field(self, name: Text, details: Options) -> Field:
        self._scope.check_spelling(name, "field", spelling.FIELD)
        type_, lengths = self._field_type(name, details.get("type"), details.owner)
        enums = tuple(length if isinstance(length, Enum) else None for length in lengths)
        step = self._constants.real(details, "step", *limits.FLOAT_STEPS, "units")
        smooth, transient = details.boolean("smooth"), details.boolean("transient")
        for key in ["step"] * bool(step) + ["smooth"] * smooth:
            if transient:
                details.refuse(key, "it is transient, and so never sent")
            elif type_ is not BROKEN and not _holds_floats(type_):
                details.refuse(key, "it holds no f32 or f64", "other values are sent exactly, as they change")
        return Field(
            name=name.value,
            member=name.value,
            doc=details.doc(),
            type=type_,
            dimensions=tuple(len(n.values) if isinstance(n, Enum) else n for n in lengths),
            indexed_by=enums if any(enums) else (),
            transient=transient,
            former=former_names(details),
            step=step,
            smooth=smooth,
        )

    def _list_field(self, table: Declaration, name: Text, details: Options) -> Field:
        self._scope.check_spelling(name, "field", spelling.FIELD)
        items = self._list(table, details, details.get("list") or Text(name.location, ""))
        return Field(name.value, name.value, details.doc(), items, former=former_names(details))

    def _field_type(
        self, name: Text, node: Node | None, owner: str
    ) -> tuple[FieldType, tuple[int | Enum, ...]]:
        if node is None or (isinstance(node, Text) and not node.value):
            if spelling.FIELD.fullmatch(name.value):
                self._report.error(name.location, f"{owner} has no type", f"write '{name.value}: f32'")
            return BROKEN, ()
        if item := _item_meant(node):
            hint = (
                f"a list is a whole component or singleton: declare one as {{list: {item}}}, or give an "
                "array its length"
            )
            if " of table " in owner:
                hint = f"write {{list: {item}}}" if owner.startswith("field") else "a list cannot hold lists"
            self._report.error(node.location, f"{owner} cannot be a list", hint)
            return BROKEN, ()
        if isinstance(node, Text) and (hint := cure_for_default(node.value)):
            self._values.mismatch(node, f"the type of {owner}", "a type alone", hint)
            return BROKEN, ()
        parts = _FIELD_TYPE.fullmatch(" ".join(node.value.split())) if isinstance(node, Text) else None
        base = parts["base"].strip() if parts else ""
        if not parts or (parts["size"] is not None and base != "string"):
            self._values.mismatch(node, f"the type of {owner}", "like f32, f32[4] or string(32)")
            return BROKEN, ()

        location = node.location

        def length(text: str, what: str) -> int:
            number = Text(location, text)
            return self._constants.integer(number, f"{what} of {owner}", 1, limits.VALUE_BYTES) or 0

        dimensions = tuple(
            self._index_enum(Text(location, n.strip()), owner) or length(n, "the length")
            for n in re.findall(r"\[(.*?)\]", parts["array"])
        )
        if len(dimensions) > limits.ARRAY_DIMENSIONS:
            message = f"{owner} has more than {limits.ARRAY_DIMENSIONS} dimensions"
            self._report.error(node.location, message)
        elif all(dimensions):
            if parts["size"] is None:
                return SCALARS.get(base) or self._named(Text(node.location, base), owner), dimensions
            if size := length(parts["size"], "the size"):
                return String(size), dimensions
        return BROKEN, ()

    def _index_enum(self, name: Text, owner: str) -> Enum | None:
        """The enum that an array's length names, unless a constant has that name."""
        found = self._scope.find(name.value, "types")
        if not found or "enum" not in found.options or self._scope.find(name.value, "constants"):
            return None
        self._build(found)
        enum = self.declared[found]
        assert isinstance(enum, Enum)
        if not enum.counts_from_zero:
            message = (
                f"{owner} cannot be sized by {found.owner}, whose values have other numbers than 0, 1, 2..."
            )
            self._report.error(
                name.location, message, "remove its numbers", Note(found.key.location, "it is declared here")
            )
        return enum if enum.values else None

    def _named(self, name: Text, owner: str) -> Enum | Struct | Reference:
        found = self._scope.find(name.value, "types")
        if found and found.section == "tables":
            self._scope.named_in.setdefault(name.location.source.path, set()).add(found)
            return Reference(found.name)
        if not found and name.value == PREFAB:
            self.prefab = self.prefab or Reference(spelling.spell(self._scope.prefix, PREFAB))
            return self.prefab
        if not found or found.section not in ("types", "components"):
            message = f"{owner} has unknown type {quote(name.value)}"
            self._report.error(name.location, message, self._cure(name.value, found))
            return BROKEN
        if found in self._open:
            cycle = [*self._open[self._open.index(found) :], found]
            path = " -> ".join(declaration.name.declared for declaration in cycle)
            hint = "to refer to another value, keep it on an entity and use an 'entity' field"
            self._report.error(name.location, f"{found.owner} contains itself: {path}", hint)
            return BROKEN
        if len(self._open) > limits.TYPE_NESTING:
            self._too_deep(self._open[0])
        self._build(found)
        return self.declared[found] if found.section == "types" else self._embedded(found, name, owner)

    def _embedded(self, component: Declaration, name: Text, owner: str) -> Enum | Struct:
        """A component as the type of a field."""
        message, options = f"{owner} cannot hold {component.owner}", component.options
        if component in self._tags:
            note = Note(component.key.location, "it is declared here")
            self._report.error(name.location, f"{message}: it is a tag, with no value", "use bool", note)
            return BROKEN
        if "list" in options:
            hint = "a list has one owner: keep it on an entity, and refer to that with an 'entity' field"
            self._report.error(
                name.location,
                f"{message}: it is a list",
                hint,
                Note(component.key.location, "it is declared here"),
            )
            return BROKEN
        if options.names("hooks"):
            # A copy would share whatever the hooks own, and outlive it.
            hint = "declare the shared fields under 'types', or refer to its holder with an 'entity' field"
            note = Note(options.keys["hooks"].location, "they are declared here")
            self._report.error(name.location, f"{message}: its hooks would not run for a field", hint, note)
            return BROKEN
        if layout_of(self.declared[component]).depth > limits.TYPE_NESTING:
            self._too_deep(component)
        return self.declared[component]

    def _cure(self, word: str, found: Declaration | None) -> str:
        if found:
            return f"{found.owner} is not a type: declare the shared fields under 'types'"
        if "//" in word or "/*" in word:
            return "a YAML comment starts with '#'"
        if "*" in word:
            pointer = f"declare a pointer under 'types', as {{c_type: \"{word}\", opaque: true}}"
            is_text = re.fullmatch(r"(const )?char( const)? ?\*( ?const)?", word)
            return f"for text use string(N), such as string(32); or {pointer}" if is_text else pointer
        known = [*SCALARS, *(d.name.declared for d in self._usable if d not in self._tags)]
        known += (PREFAB, *(d.name.declared for d in self._scope.sections["tables"]))
        return CURES.get(word.lower()) or suggest(word, known, "declare it under 'types'")
