"""Checks the `types` section, the values of components, and the fields of everything that has them."""

from __future__ import annotations

import re
from dataclasses import replace

from weft import limits
from weft.checks import reserved, spelling
from weft.checks.builtin_types import CURES, SCALARS, cure_for_default
from weft.checks.constants import Constants
from weft.checks.defaults import BROKEN, Defaults
from weft.checks.foreign import check_foreign
from weft.checks.scope import Declaration, Scope, former_names
from weft.diagnostics import Note
from weft.model import Enum, Enumerator, Field, FieldType, Foreign, Name, String, Struct
from weft.model.layout import layout_of, layout_of_fields
from weft.model.values import Members, Value
from weft.syntax import keys
from weft.syntax.nodes import Node, Text, long_form
from weft.syntax.numbers import parse_number
from weft.syntax.values import Options
from weft.wording import quote, suggest

_FIELD_TYPE = re.compile(r"(?P<base>[^()\[\]]+)(\((?P<size>[^()]*)\) ?)?(?P<array>(\[[^\]]*\] ?)*)")


class Types:
    def __init__(self, scope: Scope, constants: Constants) -> None:
        self.defaults = Defaults(scope.values, constants)
        # Types, and components with fields, each after those it contains.
        self.declared: dict[Declaration, Enum | Struct] = {}
        self._tags: set[Declaration] = set()
        self._usable = [*scope.sections["types"], *scope.sections["components"]]
        self._scope = scope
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
        self._type_names.update(*(re.findall(r"\w+", f.c_type) for f in self._foreign.values()))
        for declaration in self._usable:
            self._build(declaration)

    def _build(self, declaration: Declaration) -> None:
        if declaration in self.declared or declaration in self._tags:
            return
        self._open.append(declaration)
        if "enum" in declaration.options:
            self.declared[declaration] = self._enum(declaration)
        elif declaration.section == "types":
            self.declared[declaration] = self._named_struct(declaration)
        elif (value := self._component(declaration)).fields:
            self.declared[declaration] = value
        else:
            self._tags.add(declaration)
        self._open.pop()

    def _component(self, declaration: Declaration) -> Struct:
        options = declaration.options
        align = options.integer("align", 1, limits.ALIGNMENT)
        if align & (align - 1) and (node := options.get("align")):
            self._values.mismatch(node, options.what("align"), "a power of two")
        return self.struct(declaration, align=align)

    def _enum(self, declaration: Declaration) -> Enum:
        options = declaration.options
        for other in ("fields", "c_type", "header", "opaque"):
            options.refuse(other, "it is an enum")
        values: list[Enumerator] = []
        siblings: dict[str, tuple[Text, Options]] = {}
        for key, body in self._enum_entries(options):
            self._scope.check_spelling(key, "enum value", spelling.ENUM_VALUE)
            owner = f"value {quote(key.value)} of {options.owner}"
            details = Options(self._values, body, owner, keys.ENUM_VALUE)
            constant = f"{declaration.name.function}_{spelling.snake(key.value)}".upper()
            if constant in siblings:
                self._values.repeated(key, siblings[constant][0], f"{owner} is declared twice")
                continue
            siblings[constant] = key, details
            values.append(Enumerator(key.value, constant, details.doc(), former_names(details)))
        self._scope.check_former_names(siblings.values())
        if not values:
            self._report.error(options.keys["enum"].place, f"{options.owner} has no values")
        return Enum(declaration.name, options.doc(), tuple(values))

    def _enum_entries(self, options: Options) -> list[tuple[Text, Node]]:
        """Reports `a: 1` and `a = 1` once, and reads each as `a`."""
        entries = self._values.named_entries(options.get("enum"), options.what("enum"))
        numbered = []
        for i, (key, body) in enumerate(entries):
            name, equals, _ = key.value.partition("=")
            if equals or (isinstance(body, Text) and parse_number(body.value) is not None):
                numbered.append(key if equals else body)
                entries[i] = Text(key.place, name.strip()), Text(key.place, "")
        if numbered:
            names = ", ".join(key.value for key, _ in entries[:3]) + ", ..." * (len(entries) > 3)
            message = f"the values of {options.owner} cannot be given numbers"
            hint = f"they count from 0: write [{names}], or name numbers under 'constants'"
            self._report.error(numbered[0].place, message, hint)
        return entries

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
            hint = "give it 'fields', or 'opaque: true'" if foreign else "give it 'fields' or 'enum'"
            self._report.error(declaration.key.place, f"{options.owner} has no fields", hint)
            return BROKEN
        if layout_of(struct).depth > limits.TYPE_NESTING:
            self._too_deep(declaration)
        return struct

    def _too_deep(self, declaration: Declaration) -> None:
        message = f"{declaration.owner} nests types more than {limits.TYPE_NESTING} deep"
        self._report.fatal(declaration.key.place, message)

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
        options, place = declaration.options, declaration.key.place
        fields, value = self._fields(options, key, escape=foreign is None)
        layout = layout_of_fields(fields, align)
        if layout.size > limits.VALUE_BYTES:
            size = limits.VALUE_BYTES // limits.MEGABYTE
            self._report.fatal(place, f"{options.owner} is larger than {size} MB")
        return Struct(
            name=name or declaration.name,
            doc=options.doc() if name is None else "",
            fields=fields,
            defaults=self.defaults.within_limit(value, place, options.owner),
            align=layout.align if align else 0,  # C refuses less than the natural alignment
            foreign=foreign,
        )

    def _fields(self, options: Options, key: str, *, escape: bool) -> tuple[tuple[Field, ...], Members]:
        fields: list[Field] = []
        defaults: dict[str, Value] = {}
        siblings: dict[str, tuple[Text, Options]] = {}
        for name, body in self._values.entries(options.get(key), options.what(key)):
            body = long_form(body, "type")
            if name.value in keys.SECTIONS and self._values.misindented((name, body), "field", keys.FIELD):
                continue
            owner = f"field {quote(name.value)} of {options.owner}"
            details = Options(self._values, body, owner, keys.FIELD)
            field = self._field(name, details)
            if escape and self._is_taken(field.name):
                field = replace(field, member=f"{field.name}_")
            elif field.name in reserved.KEYWORDS:
                self._report.error(name.place, f"{owner} is a keyword in C or C++")
            if field.member in siblings:
                self._same_member(name, siblings[field.member][0], owner, field.member)
                continue
            siblings[field.member] = name, details
            fields.append(field)
            what = f"the default of {owner}"
            defaults[field.name] = self.defaults.of_field(field, details.get("default"), what)
        self._scope.check_former_names(siblings.values())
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
            note = Note(first.place, f"field '{first.value}' is declared here")
            message = f"{owner} and field '{first.value}' are both '{member}' in C"
            self._report.error(name.place, message, "rename one of them", note)

    def _field(self, name: Text, details: Options) -> Field:
        self._scope.check_spelling(name, "field", spelling.FIELD)
        type_, dimensions = self._field_type(name, details.get("type"), details.owner)
        return Field(
            name=name.value,
            member=name.value,
            doc=details.doc(),
            type=type_,
            dimensions=dimensions,
            transient=details.boolean("transient"),
            former=former_names(details),
        )

    def _field_type(self, name: Text, node: Node | None, owner: str) -> tuple[FieldType, tuple[int, ...]]:
        if node is None or (isinstance(node, Text) and not node.value):
            if spelling.FIELD.fullmatch(name.value):
                self._report.error(name.place, f"{owner} has no type", f"write '{name.value}: f32'")
            return BROKEN, ()
        if isinstance(node, Text) and (hint := cure_for_default(node.value)):
            self._values.mismatch(node, f"the type of {owner}", "a type alone", hint)
            return BROKEN, ()
        parts = _FIELD_TYPE.fullmatch(" ".join(node.value.split())) if isinstance(node, Text) else None
        base = parts["base"].strip() if parts else ""
        if not parts or (parts["size"] is not None and base != "string"):
            self._values.mismatch(node, f"the type of {owner}", "like f32, f32[4] or string(32)")
            return BROKEN, ()

        place = node.place

        def length(text: str, what: str) -> int:
            number = Text(place, text)
            return self._constants.integer(number, f"{what} of {owner}", 1, limits.VALUE_BYTES) or 0

        dimensions = tuple(length(n, "the length") for n in re.findall(r"\[(.*?)\]", parts["array"]))
        if len(dimensions) > limits.ARRAY_DIMENSIONS:
            message = f"{owner} has more than {limits.ARRAY_DIMENSIONS} dimensions"
            self._report.error(node.place, message)
        elif all(dimensions):
            if parts["size"] is None:
                return SCALARS.get(base) or self._named(Text(node.place, base), owner), dimensions
            if size := length(parts["size"], "the size"):
                return String(size), dimensions
        return BROKEN, ()

    def _named(self, name: Text, owner: str) -> Enum | Struct:
        found = self._scope.find(name.value, "types")
        if not found or found.section not in ("types", "components"):
            message = f"{owner} has unknown type {quote(name.value)}"
            self._report.error(name.place, message, self._cure(name.value, found))
            return BROKEN
        if found in self._open:
            cycle = [*self._open[self._open.index(found) :], found]
            path = " -> ".join(declaration.name.declared for declaration in cycle)
            hint = "to refer to another value, keep it on an entity and use an 'entity' field"
            self._report.error(name.place, f"{found.owner} contains itself: {path}", hint)
            return BROKEN
        if len(self._open) > limits.TYPE_NESTING:
            self._too_deep(self._open[0])
        self._build(found)
        return self.declared[found] if found.section == "types" else self._embedded(found, name, owner)

    def _embedded(self, component: Declaration, name: Text, owner: str) -> Enum | Struct:
        """A component as the type of a field."""
        message, options = f"{owner} cannot hold {component.owner}", component.options
        if component in self._tags:
            note = Note(component.key.place, "it is declared here")
            self._report.error(name.place, f"{message}: it is a tag, with no value", "use bool", note)
            return BROKEN
        if options.names("hooks"):
            # A copy would share whatever the hooks own, and outlive it.
            hint = "declare the shared fields under 'types', or refer to its holder with an 'entity' field"
            note = Note(options.keys["hooks"].place, "they are declared here")
            self._report.error(name.place, f"{message}: its hooks would not run for a field", hint, note)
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
        return CURES.get(word.lower()) or suggest(word, known, "declare it under 'types'")
