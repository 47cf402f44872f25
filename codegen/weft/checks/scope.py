"""Every name that a schema declares, and the look-up of references to them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from weft import features, limits
from weft.checks import reserved, spelling
from weft.checks.declaration import Declaration as Declaration
from weft.checks.phase_order import order_phases
from weft.diagnostics import Note
from weft.model import Name, Prefix
from weft.syntax import keys, slips
from weft.syntax.imports import Files
from weft.syntax.nodes import List, Node, Text, long_form
from weft.syntax.values import Options, Values
from weft.wording import one_of, quote, suggest, with_article

_OWN_NAMESPACE = ("systems", "phases", "constants")

# The key that a bare list was likely meant for.
_MOVED = re.compile(r"\w{1,128}\.\w{1,128}", re.ASCII)
_LIST_KEYS = {"families": "all", "entity_types": "components", "types": "enum", "systems": "write"}

# How a system names what is no part of an entity.
_SYSTEM_KEYS = {
    "families": ["family"],
    "singletons": ["read", "write"],
    "events": ["event"],
    "indexes": ["lookup"],
}
# What to write in place of listing these under an entity type's components.
_IN_ENTITY_TYPE = {
    "entity_types": (
        "types do not inherit: list its components here, or make variants as prefabs in a scene file"
    ),
    "groups": "list it under 'groups'",
    "relations": "link it after spawning, or under 'links' in a scene file",
    "states": "list one of its tags",
}

_SET_BY_IMPORT = {
    "constants": "to change an imported constant, give the import 'constants'",
    "systems": "to place an imported system, give the import a 'phase'",
}


def _namespace(section: str) -> str:
    return section if section in _OWN_NAMESPACE else "data"


def _noun(section: str) -> str:
    return keys.SECTIONS[section][0]


class Scope:
    def __init__(self, values: Values, prefix: Prefix, files: Files) -> None:
        self.values = values
        self.report = values.report
        self.prefix = prefix
        self.files = files
        self.named_in: dict[Path, set[Declaration]] = {}  # what each file refers to
        self.phase_entries: list[Declaration] = []  # in the order read; a phase may have several
        self.sections: dict[str, list[Declaration]] = {section: [] for section in keys.SECTIONS}
        self._names: dict[tuple[str, str], Declaration] = {}
        for file in files.contents:
            for section in file.keys:
                if section in keys.SECTIONS:
                    self._declare_section(section, file.get(section))
        for phase in order_phases(self.report, files, self.phase_entries):
            self.declare(phase)
        self.state_tags = {state: self._declare_tags(state) for state in self.sections["states"]}
        for namespace in ("data", *_OWN_NAMESPACE):
            sections = (s for s in keys.SECTIONS if _namespace(s) == namespace)
            self.check_former_names((d.key, d.options) for s in sections for d in self.sections[s])

    def _declare_section(self, section: str, node: Node | None) -> None:
        listable = features.SECTIONS[section].listable
        read = self.values.named_entries if listable else self.values.entries
        noun, allowed = keys.SECTIONS[section]
        for key, body in read(node, f"'{section}'"):
            if short_key := features.SECTIONS[section].short_key:
                body = long_form(body, short_key)
            if self.values.misindented((key, body), noun, allowed):
                continue
            owner = f"{noun} {quote(key.value)}"
            if isinstance(body, List) and body.items and (meant := _LIST_KEYS.get(section)):
                self.values.mismatch(body, owner, "a map", f"write {{{meant}: [...]}}")
                body = long_form(body, meant)
            options = Options(self.values, body, owner, allowed)
            self.check_spelling(key, noun, spelling.NAME)
            name = spelling.spell(self.prefix, key.value, former_names(options))
            declare = self.phase_entries.append if section == "phases" else self.declare
            declare(Declaration(section, key, name, options))

    def _declare_tags(self, state: Declaration) -> list[Text]:
        """Declares those that are not under `components`, and returns all their names."""
        entries = self.values.named_entries(state.options.get("tags"), state.options.what("tags"))
        for key, body in entries:
            options = Options(self.values, body, f"component {quote(key.value)}", keys.STATE_TAG)
            if self.find(key.value, "components"):
                for name in options.keys:
                    options.refuse(name, "it is declared elsewhere", "move the key there")
            else:
                self.check_spelling(key, "tag", spelling.NAME)
                name_in_c = spelling.spell(self.prefix, key.value, former_names(options))
                self.declare(Declaration("components", key, name_in_c, options))
        return [key for key, _ in entries]

    def declare(self, new: Declaration) -> None:
        namespace, declared = _namespace(new.section), self.sections[new.section]
        spellings = [(namespace, new.name.snake), (namespace, new.name.type)]
        if old := self._names.get(spellings[0]) or self._names.get(spellings[1]):
            if old.owner == new.owner:
                is_imported = new.key.location.source is not old.key.location.source
                hint = _SET_BY_IMPORT.get(new.section, "") if is_imported else ""
                self.values.repeated(new.key, old.key, f"{new.owner} is declared twice", hint)
            else:
                note = Note(old.key.location, f"{old.owner} is declared here")
                message = f"{new.owner} has the same name in C as {old.owner}"
                self.report.error(new.key.location, message, "rename one of them", note)
            return
        if len(declared) == limits.SECTION_ENTRIES:
            message = f"a schema may have at most {limits.SECTION_ENTRIES} {new.section}"
            self.report.fatal(new.key.location, message.replace("_", " "))
        self._names.update(dict.fromkeys(spellings, new))
        declared.append(new)
        if namespace == "data" and is_reserved(new.name):
            hint = f"choose another, such as '{spelling.pascal(new.name.snake)}Info'"
            self.report.error(new.key.location, f"{new.owner} has a name that Weft reserves", hint)

    def check_spelling(self, key: Text, noun: str, pattern: re.Pattern[str]) -> None:
        if len(key.value) > limits.NAME_LENGTH:
            hint = f"a name may have at most {limits.NAME_LENGTH} characters"
        elif pattern.fullmatch(key.value):
            return
        elif noun == "field" and (array := re.fullmatch(r"(\w+) ?(\[.*\])", key.value)):
            hint = f"a length follows the type: write '{array[1]}: f32{array[2]}'"
        else:
            hint = slips.missing_space(key.value) or spelling.NAME_RULE
        self.report.error(key.location, f"{quote(key.value)} is not a valid {noun} name", hint)

    def check_former_names(self, siblings: Iterable[tuple[Text, Options]], *, may_move: bool = False) -> None:
        """A name in an old save must lead to one place. A component's field `may_move` from another's."""
        siblings = list(siblings)
        taken = {key.value: key for key, _ in siblings}
        for _, options in siblings:
            for former in options.names("renamed_from"):
                if not _MOVED.fullmatch(former.value):
                    self.check_spelling(former, "former", re.compile(r"\w+", re.ASCII))
                elif may_move:
                    continue
                else:
                    message = f"{options.owner} is renamed from {quote(former.value)}"
                    self.report.error(former.location, f"{message}, but only a component's field can move")
                if (other := taken.setdefault(former.value, former)) is not former:
                    self.report.error(
                        former.location,
                        f"{options.owner} is renamed from {quote(former.value)}, which is in use",
                        "a name in a save can have only one meaning",
                        Note(other.location, "it is also used here"),
                    )

    def find(self, word: str, section: str) -> Declaration | None:
        """Whatever has this name, in either spelling, in the section's namespace."""
        namespace = _namespace(section)
        return self._names.get((namespace, spelling.snake(word))) or self._names.get(
            (namespace, self.prefix.type + spelling.pascal(word))
        )

    def resolve(self, name: Text, sections: Sequence[str], action: str) -> Declaration | None:
        """Reports a name that none of the sections has. `action` is like "system 'Move' reads"."""
        found = self.find(name.value, sections[0])
        if found and found.section in sections:
            self.named_in.setdefault(name.location.source.path, set()).add(found)
            return found
        if found:
            hint = f"expected {one_of(with_article(_noun(section)) for section in sections)}"
            if "relations" in sections and found.section in _SYSTEM_KEYS:
                uses = one_of(f"'{key}: {name.value}'" for key in _SYSTEM_KEYS[found.section])
                hint += f"; in a system, write {uses}"
            elif list(sections) == ["components"] and action.endswith(" has"):
                hint = _IN_ENTITY_TYPE.get(found.section, hint)
            note = Note(found.key.location, "it is declared here")
            self.report.error(name.location, f"{action} {found.owner}", hint, note)
            return None
        if re.fullmatch(r"\w+([, ]+\w+)+", name.value):
            hint = f"write a list as [{', '.join(re.split('[, ]+', name.value)[:8])}]"
        else:
            known = (d.name.declared for section in sections for d in self.sections[section])
            hint = suggest(name.value, known, f"declare it under '{sections[0]}'")
        message = f"{action} unknown {_noun(sections[0])} {quote(name.value)}"
        self.report.error(name.location, message, hint)
        return None

    def resolve_list(
        self, names: Iterable[Text], sections: Sequence[str], action: str
    ) -> dict[Declaration, Text]:
        found: dict[Declaration, Text] = {}
        for name in names:
            declaration = self.resolve(name, sections, action)
            if declaration in found:
                self.values.repeated(name, found[declaration], f"{action} '{name.value}' twice")
            elif declaration:
                found[declaration] = name
        return found

    def resolve_key(self, options: Options, key: str, sections: Sequence[str]) -> Declaration | None:
        name = options.text(key)
        return self.resolve(name, sections, f"{options.owner} names") if name else None


def is_reserved(name: Name) -> bool:
    return spelling.pascal(name.snake) in reserved.NAMES


def former_names(options: Options) -> tuple[str, ...]:
    return tuple(name.value for name in options.names("renamed_from"))
