"""Checks a field's `renamed_from` where it names another component's field, as in `Walker.speed`."""

from __future__ import annotations

from weft.checks.scope import Declaration, Scope, former_names
from weft.diagnostics import Note
from weft.syntax.nodes import Map, Text
from weft.syntax.values import Options
from weft.wording import quote


def _loosely(name: str) -> str:
    """As a load compares names."""
    return name.replace("_", "").lower()


def _field_names(component: Declaration) -> list[Text]:
    """With their former ones. It reports nothing, as the fields have their own check."""
    fields = component.options.get("fields")
    names = []
    for name, body in fields.entries if isinstance(fields, Map) else ():
        names.append(name)
        for key, node in body.entries if isinstance(body, Map) else ():
            if key.value == "renamed_from":
                names += [each for each in getattr(node, "items", [node]) if isinstance(each, Text)]
    return names


class Moves:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._taken: dict[str, Text] = {}

    def former_names(self, details: Options) -> tuple[str, ...]:
        """A component's field has one for each name that its earlier component has had."""
        names = dict.fromkeys(former_names(details))
        for former in details.names("renamed_from"):
            if "." in former.value:
                names |= dict.fromkeys(self._spellings(former, details.owner))
        return tuple(names)

    def _spellings(self, former: Text, field: str) -> list[str]:
        scope = self._scope
        owner, _, name = former.value.partition(".")
        subject = f"{field} is renamed from {quote(former.value)}"
        if (other := scope.find(owner, "components")) and other.section != "components":
            scope.report.error(former.location, f"{subject}, but only a component's field can move")
        owners, uses = [owner], []
        for component in scope.sections["components"]:
            if _loosely(owner) in map(_loosely, all_ := [component.name.declared, *component.name.former]):
                owners = all_
                uses += [each for each in _field_names(component) if _loosely(each.value) == _loosely(name)]
        uses.append(self._taken.setdefault(_loosely(f"{owners[0]}.{name}"), former))
        if uses[0].location != former.location:
            hint = "a name in a save can have only one meaning"
            note = Note(uses[0].location, "it is also used here")
            scope.report.error(former.location, f"{subject}, which is in use", hint, note)
        return [f"{each}.{name}" for each in owners]
