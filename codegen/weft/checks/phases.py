"""Checks phases, and finds the one that a system runs in."""

from __future__ import annotations

from weft import limits
from weft.checks import spelling
from weft.checks.constants import Constants
from weft.checks.scope import Declaration, Scope
from weft.model import Phase
from weft.wording import one_of


class Phases:
    def __init__(self, scope: Scope, constants: Constants) -> None:
        self._scope = scope
        self._declared = {d: _phase(i, d, constants) for i, d in enumerate(scope.sections["phases"])}
        self.all = tuple(self._declared.values()) or (Phase(0, spelling.spell(scope.prefix, "Update"), ""),)

    def of(self, declaration: Declaration) -> Phase:
        options = declaration.options
        if "phase" not in options and len(self.all) > 1:
            self._scope.report.error(
                declaration.key.place,
                f"{options.owner} needs a 'phase', as the schema has several",
                f"choose {one_of(phase.name.declared for phase in self.all[:12])}",
            )
        name = options.text("phase")
        if name and not self._declared and spelling.snake(name.value) == self.all[0].name.snake:
            return self.all[0]
        found = self._scope.resolve_key(options, "phase", ["phases"])
        return self._declared[found] if found else self.all[0]


def _phase(id_: int, declaration: Declaration, constants: Constants) -> Phase:
    options = declaration.options
    manual = options.boolean("manual")
    if manual:
        options.refuse("rate", "a manual phase runs once for each call")
    if "rate" not in options:
        options.refuse("max_steps", "it has no 'rate'")
    return Phase(
        id=id_,
        name=declaration.name,
        doc=options.doc(),
        rate=constants.real(options, "rate", *limits.RATES, "steps per second"),
        max_steps=options.integer("max_steps", *limits.STEPS_PER_UPDATE, default=Phase.max_steps),
        manual=manual,
    )
