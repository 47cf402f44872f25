"""Checks the `network` key, and declares what it brings: Players and Owner."""

from __future__ import annotations

import math

from weft import limits
from weft.checks import spelling
from weft.checks.constants import Constants
from weft.checks.data import Data
from weft.checks.replication import check_view
from weft.checks.scope import Declaration, Scope
from weft.diagnostics import Location, Note
from weft.model import Enum, Field, Index, Network, String, Struct
from weft.model.layout import layout_of
from weft.syntax import keys
from weft.syntax.nodes import Map, Node, Text
from weft.syntax.values import Options


def _map(location: Location, **entries: Node | str) -> Map:
    nodes = {key: Text(location, each) if isinstance(each, str) else each for key, each in entries.items()}
    return Map(location, [(Text(location, key), node) for key, node in nodes.items()])


def _sent_bytes(field: Field) -> int:
    """Of one element, as runtime/src/modules/sessions/input.c encodes it."""
    kind = field.type
    if isinstance(kind, Struct):
        return sum(_sent_bytes(member) * math.prod(member.dimensions) for member in kind.fields)
    if isinstance(kind, Enum):
        bits = len(kind.values) if kind.flags else (len(kind.values) - 1).bit_length()
        return (bits + 7) // 8
    return kind.size - 1 if isinstance(kind, String) else layout_of(kind).size


def _unsent(field: Field) -> Field | None:
    """The first field, at any depth, that is transient or opaque."""
    if field.transient or (isinstance(field.type, Struct) and field.type.opaque):
        return field
    members = field.type.fields if isinstance(field.type, Struct) else ()
    return next(filter(None, map(_unsent, members)), None)


class NetworkCheck:
    """It declares before the types are built, and `finish` comes after."""

    def __init__(self, scope: Scope, constants: Constants) -> None:
        self._scope = scope
        self._players: Declaration | None = None
        files = [file for file in scope.files.contents if "network" in file]
        if not files:
            return
        self._key = files[0].keys["network"]
        for other in files[1:]:
            scope.values.repeated(other.keys["network"], self._key, "the schema has 'network' twice")
        options = Options(scope.values, files[0].get("network"), "'network'", keys.NETWORK)
        self._options = options
        for key in ("input", "players"):
            if key not in options:
                hint = "write 'network: {input: Pad, players: 4}', with Pad under 'types'"
                scope.report.error(self._key.location, f"'network' has no '{key}'", hint)
        count = constants.capacity(options, "players", limits.PLAYERS) or 1
        self._rate = constants.real(options, "rate", *limits.TICK_RATES, "frames a second")
        self._input = options.text("input", "a type") or Text(self._key.location, "u8")
        if "[" in self._input.value:
            hint = "declare a type with the array as its field"
            scope.values.mismatch(self._input, options.what("input"), "a type that is no array", hint)
        inputs = Text(self._input.location, f"{self._input.value.partition('[')[0]}[{count}]")
        self._players = self._declare(
            "singletons",
            "Players",
            "What each player does in this frame. The session writes it.",
            {"input": inputs, "present": f"bool[{count}]"},
        )
        replicates = any("replicate" in d.options for section in scope.sections.values() for d in section)
        more = {"replicate": "all"} if replicates else {}
        doc = "The player that it belongs to."
        self._owner = self._declare("components", "Owner", doc, {"player": "u8"}, **more)

    def _declare(
        self, section: str, name: str, doc: str, fields: dict[str, Node | str], **more: str
    ) -> Declaration | None:
        scope, location = self._scope, self._key.location
        if taken := scope.find(name, section):
            message = f"{taken.owner} has a name that 'network' declares"
            scope.report.error(taken.key.location, message, "rename it", Note(location, "that is here"))
            return None
        noun, allowed = keys.SECTIONS[section]
        body = _map(location, doc=doc, fields=_map(location, **fields), **more)
        options = Options(scope.values, body, f"{noun} '{name}'", allowed)
        declaration = Declaration(
            section, Text(location, name), spelling.spell(scope.prefix, name, ()), options
        )
        scope.declare(declaration)
        return declaration

    def finish(self, data: Data, indexes: dict[Declaration, Index]) -> Network | None:
        if not self._players or not self._owner:
            return None
        players = data.singletons[self._players]
        inputs, location = players.value.fields[0], self._input.location
        if unsent := _unsent(inputs):
            what = (
                "is opaque"
                if unsent is inputs
                else f"has the field '{unsent.name}', which is transient or opaque"
            )
            self._scope.report.error(
                location, f"the input {what}", "all of it must be sent to other machines"
            )
        size = _sent_bytes(inputs)
        if size > limits.INPUT_BYTES:
            message = f"the input takes {size} bytes, and may take at most {limits.INPUT_BYTES}"
            self._scope.report.error(location, message, "send what a player does, not what follows from it")
        rate = self._rate or float(limits.DEFAULT_TICK_RATE)
        view = check_view(self._scope, self._options, indexes)
        return Network(players, data.columns[self._owner], self._input.value, size, rate, view)
