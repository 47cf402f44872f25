"""Puts the phases of all files in order. The root may list those of its imports, and so give them a place."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from weft.checks.declaration import Declaration
from weft.diagnostics import Note, Report
from weft.syntax.imports import Files


def order_phases(report: Report, files: Files, entries: Sequence[Declaration]) -> list[Declaration]:
    """Gives the phases that the root does not list, in the order read, and then the root's."""
    own = [entry for entry in entries if files.at(entry.key.location) is files.root]
    imported = entries[: len(entries) - len(own)]
    listed: dict[str, Declaration] = {}
    for entry in own:
        listed.setdefault(entry.name.snake, entry)
    chosen = {entry: entry for entry in own}
    unlisted: dict[str, Declaration] = {}
    ahead = []
    for entry in imported:
        if in_root := listed.get(entry.name.snake):
            chosen[in_root] = _with_keys(report, chosen[in_root], entry, in_root)
            continue
        first = unlisted.setdefault(entry.name.snake, entry)
        if first.key.location.source is entry.key.location.source:
            ahead.append(entry)
        else:
            hint = "to share it, list it under 'phases' in the root"
            note = Note(first.key.location, "the first is here")
            report.error(entry.key.location, f"{entry.owner} is declared twice", hint, note)
    for before, after in pairwise(imported):
        in_root = listed.get(before.name.snake)
        if (
            in_root
            and after.name.snake not in listed
            and before.key.location.source is after.key.location.source
        ):
            message = (
                f"{in_root.owner} is given a place, but {after.owner}, which follows it, would run first"
            )
            note = Note(after.key.location, "it is declared here")
            report.error(in_root.key.location, message, f"list '{after.key.value}' here too", note)
    return [*ahead, *chosen.values()]


def _with_keys(
    report: Report, so_far: Declaration, imported: Declaration, in_root: Declaration
) -> Declaration:
    """The declaration that counts: the one that says more than a doc, or else one that has a doc."""
    if not _settings(so_far):
        keeps_doc = "doc" in so_far.options and not _settings(imported)
        return so_far if keeps_doc or not imported.options.keys else imported
    if _settings(imported):
        hint = "only one declaration of a phase may have keys"
        if so_far is in_root:
            hint = "write only its name here; for a rate that an import can set, let that file use a constant"
        message = f"{so_far.owner} has '{_settings(so_far)[0]}', but another file describes that phase too"
        report.error(so_far.key.location, message, hint, Note(imported.key.location, "the other is here"))
    return so_far


def _settings(declaration: Declaration) -> list[str]:
    return [key for key in declaration.options.keys if key != "doc"]
