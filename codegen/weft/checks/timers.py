"""Checks `timed`: which phase's time an event or a component counts."""

from __future__ import annotations

from weft.checks.data import Data
from weft.checks.phases import Phases
from weft.checks.scope import Scope
from weft.model.declarations import Timed


def check_timers(scope: Scope, data: Data, phases: Phases) -> tuple[Timed, ...]:
    found: list[Timed] = []
    for declaration in (*scope.sections["components"], *scope.sections["events"]):
        options = declaration.options
        word = options.text("timed", "a phase, or true")
        if not word or word.value.lower() == "false":
            continue
        phase = phases.of_timers(declaration, named=word.value.lower() != "true")
        timed = Timed(len(found), phase, data.columns.get(declaration) or data.events[declaration])
        if phase.local and not timed.local:
            reason = f"the phase '{phase.name.declared}' is local, so its time is no part of the state"
            options.refuse("timed", reason, "name another phase, or add 'local: true'")
        found.append(timed)
    return tuple(found)
