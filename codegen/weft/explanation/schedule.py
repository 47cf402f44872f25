"""The order and overlap that the runtime gives a new world's systems when all of them are due."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from weft.model import Column, Phase, Query, Schema, Singleton, Step, System
from weft.wording import plain_number

LONGEST_CHAIN = 32  # as WEFT_LONGEST_CHAIN

# What a later system may not do to a value, given what an earlier one does: in a chain, and in a wave.
_LOOKUPS = ("looks up", "writes"), ("writes", "looks up")
_ACCESSES = ("writes", "writes"), ("writes", "reads"), ("reads", "writes")


class Conflict(NamedTuple):
    earlier: System
    reason: str


@dataclass
class Chain:
    """Systems that run together, block by block. One that is in no chain counts as a chain of one."""

    systems: list[System]
    end: str = "the phase ends"
    lookup: Conflict | None = None  # what keeps its first system out of the chain before it
    begins_stretch: bool = False


@dataclass
class Wave:
    """Chains that may run at the same time."""

    chains: list[Chain]
    conflict: Conflict | None = None  # what keeps its first chain out of the parallel wave before it

    @property
    def systems(self) -> list[System]:
        return [system for chain in self.chains for system in chain.systems]


@dataclass
class PhasePlan:
    phase: Phase
    waves: list[Wave]
    disabled: list[System]


def plan(schema: Schema) -> list[PhasePlan]:
    in_order = sorted(schema.systems, key=lambda system: -system.priority)
    plans = []
    for phase in schema.phases:
        systems = [system for system in in_order if system.phase.id == phase.id]
        plans.append(PhasePlan(phase, _waves(_chains(systems)), [s for s in systems if not s.enabled]))
    return plans


def _chains(systems: list[System]) -> list[Chain]:
    chains: list[Chain] = []
    in_stretch = False
    # One that is disabled still parts its neighbours, unless it could overlap them.
    for system in (system for system in systems if system.enabled or not _overlaps(system)):
        chain = Chain([system], begins_stretch=not (in_stretch and _overlaps(system)))
        if in_stretch:
            last = chains[-1]
            if obstacle := _obstacle(last.systems[0]) or _obstacle(system):
                last.end = obstacle
            elif lookup := _conflict([system], last.systems, _LOOKUPS):
                last.end, chain.lookup = lookup.reason, lookup
            elif len(last.systems) == LONGEST_CHAIN:
                last.end = f"it has {LONGEST_CHAIN} systems"
            else:
                last.systems.append(system)
                continue
        if system.enabled:
            chains.append(chain)
        in_stretch = _overlaps(system)
    return chains


def _waves(chains: list[Chain]) -> list[Wave]:
    waves: list[Wave] = []
    for chain in chains:
        if chain.begins_stretch:
            waves.append(Wave([chain]))
        elif conflict := (
            chain.lookup
            or _conflict(chain.systems, waves[-1].systems, _ACCESSES)
            or _levels(chain.systems[0], waves[-1].systems[-1])
        ):
            waves.append(Wave([chain], conflict))
        else:
            waves[-1].chains.append(chain)
    return waves


def _levels(system: System, earlier: System) -> Conflict | None:
    """Threads meet after each level, so a system that is split by levels is a wave of its own."""
    for each in system, earlier:
        if each.splits_levels:
            return Conflict(earlier, f"{each.name.declared} takes all threads for each level")
    return None


def _overlaps(system: System) -> bool:
    """Its hooks may do anything, so a system that has any runs apart."""
    return system.parallel and not system.hooks


def _obstacle(system: System) -> str | None:
    """What keeps it out of every chain."""
    name = system.name.declared
    if not _overlaps(system):
        return f"{name} has hooks" if system.parallel else f"{name} is not parallel"
    if system.splits_levels:
        return f"{name} is ordered"
    if not system.chains:
        return f"{name} visits only changes" if system.splits else f"{name} is not split"
    return None


def _uses(system: System, verb: str) -> Sequence[Column | Singleton]:
    return system.writes if verb == "writes" else system.reads if verb == "reads" else system.looked_up


def _conflict(
    later: list[System], earlier: list[System], clashes: Sequence[tuple[str, str]]
) -> Conflict | None:
    for system, other, (verb, other_verb) in product(later, earlier, clashes):
        if shared := [value for value in _uses(system, verb) if value in _uses(other, other_verb)]:
            use = f"{system.name.declared} {verb} {_names(shared)}"
            return Conflict(other, f"{use}, which {other.name.declared} {other_verb}")
    return None


def _names(values: Iterable[Column | Singleton]) -> str:
    names = (value.name if isinstance(value, Column) else value.value.name for value in values)
    return ", ".join(name.declared for name in names)


def phase_title(phase: Phase) -> str:
    if phase.rate:
        timing = f"{plain_number(phase.rate)} steps a second, at most {phase.max_steps} per update"
    else:
        timing = "manual" if phase.manual else "once per update"
    return f"Phase {phase.name.declared}: {timing}" + ", local" * phase.local


def manner(system: System) -> str:
    """How it uses threads, and when it runs."""
    if not system.parallel:
        threads = "alone"
    elif system.splits:
        threads = "pure, split" if system.pure else "parallel, split"
    elif system.splits_levels:
        threads = f"{'pure' if system.pure else 'parallel'}, split level by level"
    elif system.event or not system.query:
        threads = "parallel, not split"
    else:
        threads = f"parallel, not split ({'ordered' if system.order else 'writes a singleton'})"
    threads += ", with hooks" * bool(system.hooks) + ", local" * system.local + ", predicted" * system.predict
    return f"{threads}, every {plain_number(system.interval)} s" if system.interval else threads


def visits(system: System) -> str:
    """What its body is called for."""
    if system.event:
        return f"each {system.event.value.name.declared} event"
    if not (query := system.query):
        return "nothing: runs once"
    return members(query) + (f"; changes to {_names(system.changed)}" if system.changed else "")


def members(query: Query) -> str:
    terms = [] if query.all or query.any else ["every entity"]
    for words, columns in ("all of", query.all), ("any of", query.any), ("none of", query.none):
        if columns:
            terms.append(f"{words} {_names(columns)}")
    return "; ".join([*terms, *map(_step, query.steps)])


def _step(step: Step) -> str:
    word = {"some": "via", "optional": "perhaps via", "none": "nothing via"}[step.match]
    way = " in reverse" if step.reverse else " upwards" if step.up else ""
    return f"{word} {step.declared}{way} ({members(step.query)})"


def access(system: System) -> str:
    if system.updates:
        return f"updates each {system.updates.column.name.declared}"
    uses = ("writes", system.writes), ("reads", system.reads)
    searches = [f"searches {', '.join(i.name.declared for i in system.indexes)}"] * bool(system.indexes)
    searches += [f"looks up {', '.join(name.declared for name in system.tables)}"] * bool(system.tables)
    return "; ".join([*(f"{verb} {_names(values)}" for verb, values in uses if values), *searches])
