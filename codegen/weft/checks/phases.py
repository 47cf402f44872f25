"""Checks phases, and finds the one that a system runs in."""

from __future__ import annotations

from dataclasses import replace

from weft import limits
from weft.checks import spelling
from weft.checks.constants import Constants
from weft.checks.scope import Declaration, Scope
from weft.checks.settings import Setting, in_force, settle
from weft.model import Phase
from weft.syntax.imports import File
from weft.syntax.values import Options
from weft.wording import one_of, quote


class Phases:
    def __init__(self, scope: Scope, constants: Constants) -> None:
        self._scope = scope
        self._declared = {d: _phase(i, d, constants) for i, d in enumerate(scope.sections["phases"])}
        self.all = tuple(self._declared.values()) or (Phase(0, spelling.spell(scope.prefix, "Update"), ""),)
        self._named = {
            entry.options: self._find(entry.options)
            for entry in scope.files.imports
            if "phase" in entry.options
        }
        self._given = self._settle_imports()
        self._in_need: set[File] = set()  # those with a system that names no phase

    def _find(self, options: Options, key: str = "phase") -> Phase:
        name = options.text(key)
        if name and not self._declared and spelling.snake(name.value) == self.all[0].name.snake:
            return self.all[0]
        found = self._scope.resolve_key(options, key, ["phases"])
        return self._declared[found] if found else self.all[0]

    def _settle_imports(self) -> dict[File, list[Setting[Phase]]]:
        """What each file's imports say. If they name no phase, it is that of the files that have them."""
        given: dict[File, list[Setting[Phase]]] = {}
        for file in reversed(self._scope.files.in_order):
            named = [
                Setting(entry.importer, name, self._named[entry.options])
                for entry in file.imported_by
                if (name := entry.options.text("phase"))
            ]
            inherited = (
                replace(each, importer=file) for entry in file.imported_by for each in given[entry.importer]
            )
            given[file] = in_force(named or list(inherited))
        return given

    def of(self, declaration: Declaration) -> Phase:
        options = declaration.options
        if "phase" in options:
            return self._find(options)
        return self._implied(declaration, "a 'phase'")

    def of_timers(self, declaration: Declaration, *, named: bool) -> Phase:
        if named:
            return self._find(declaration.options, "timed")
        return self._implied(declaration, "the name of a phase under 'timed'")

    def _implied(self, declaration: Declaration, need: str) -> Phase:
        """The phase that its file is imported with, or else the only one."""
        options = declaration.options
        file = self._scope.files.at(declaration.key.location)
        self._in_need.add(file)
        if self._given[file]:
            cure = f"make them agree, or import {quote(file.path.name)} in the root and give it a phase there"
            return settle(
                self._scope.report, self._given[file], f"the phase of {quote(file.path.name)}", cure
            ).meaning
        if len(self.all) > 1:
            hint = f"choose {one_of(phase.name.declared for phase in self.all[:12])}"
            if file.imported_by and (name := file.imported_by[-1].options.text("file")):
                hint += (
                    f", here or in the import: {{file: {name.value}, phase: {self.all[-1].name.declared}}}"
                )
            message = f"{options.owner} needs {need}, as the schema has several"
            self._scope.report.error(declaration.key.location, message, hint)
        return self.all[0]

    def check_imports(self) -> None:
        """Call it once every system has its phase."""
        in_need = sum(file.bit for file in self._in_need)
        for entry in self._scope.files.imports:
            if not entry.file.reach & in_need:
                hint = (
                    "remove it; to say when that file's own phases run, list them under 'phases' in the root"
                )
                entry.options.refuse("phase", "no system there is without a phase", hint)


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
        local=options.boolean("local"),
    )
