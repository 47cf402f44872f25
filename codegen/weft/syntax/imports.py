"""Reads a schema's or a scene's file, and all that it imports."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from weft import limits
from weft.diagnostics import Place, Source
from weft.syntax import keys
from weft.syntax.document import DocumentReader
from weft.syntax.nodes import Node, Text
from weft.syntax.values import Options, Values
from weft.wording import closest, quote


class FileKind(NamedTuple):
    noun: str
    most_bytes: int  # the root and its imports together
    shared_section: str  # where to declare what is used many times
    top_level: Callable[[Values, Node | None], Options]


SCHEMA_FILE = FileKind(
    "schema",
    limits.SCHEMA_BYTES,
    "types",
    lambda values, node: Options(values, node, "the schema", keys.SCHEMA),
)


class Files(NamedTuple):
    paths: list[Path]  # the root first
    contents: list[Options]  # each after those it imports, so the root last


def read_files(root: Path, values: Values, kind: FileKind) -> Files:
    """Raises SchemaError if any file is unreadable, and OSError if the root is missing."""
    importer = _Importer(values, kind)
    importer.read(root, None, 0)
    if not importer.complete:
        # Names declared in the missing part would all be reported as unknown.
        values.report.raise_if_any()
    return importer.files


class _Importer:
    def __init__(self, values: Values, kind: FileKind) -> None:
        self._kind = kind
        self.files = Files([], [])
        self.complete = True
        self._values = values
        self._documents = DocumentReader(values.report, kind.noun, kind.shared_section)
        self._seen: set[str] = set()
        self._bytes_left = kind.most_bytes

    def read(self, path: Path, imported_at: Place | None, depth: int) -> None:
        identity = os.path.normcase(os.path.realpath(path))
        if identity in self._seen:
            return
        with path.open("rb") as file:
            data = file.read(self._bytes_left + 1)
        self._seen.add(identity)
        self._bytes_left -= len(data)
        place = imported_at or Place(Source(path))
        if self._bytes_left < 0:
            size = self._kind.most_bytes // limits.MEGABYTE
            self._values.report.fatal(place, f"the {self._kind.noun}, with its imports, is over {size} MB")
        if depth > limits.IMPORT_NESTING:
            message = f"imports are nested more than {limits.IMPORT_NESTING} deep"
            self._values.report.fatal(place, message)

        self.files.paths.append(path)
        document = self._documents.read(path, data)
        self.complete &= document is not None
        content = self._kind.top_level(self._values, document)
        for name in content.names("imports"):
            self._import(path.parent / name.value.replace("\\", "/"), name, depth + 1)
        self.files.contents.append(content)

    def _import(self, path: Path, name: Text, depth: int) -> None:
        try:
            self.read(path, name.place, depth)
        except (OSError, ValueError) as error:  # ValueError: a character that no path may have
            self.complete = False
            reason = error.strerror if isinstance(error, OSError) else error
            meant = self._similar_file(path)
            hint = "a path is relative to the file that imports it"
            if meant and meant != path.name:
                hint = f"did you mean '{name.value.removesuffix(path.name)}{meant}'?"
            message = f"cannot import {quote(name.value)}: {reason}"
            self._values.report.error(name.place, message, hint)

    def _similar_file(self, missing: Path) -> str | None:
        """Compares stems, as a shared extension makes any two short names alike."""
        try:
            beside = sorted(set(missing.parent.glob("*.y*ml")) - set(self.files.paths))
        except (OSError, ValueError):
            return None
        names = {path.stem: path.name for path in beside}
        stem = closest(missing.stem, names, likeness=0.75)
        return names[stem] if stem else None
