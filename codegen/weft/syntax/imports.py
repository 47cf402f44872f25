"""Reads a schema's or a scene's file, and all that it imports."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from weft import limits
from weft.diagnostics import Location, Source
from weft.syntax import keys
from weft.syntax.document import Counted, DocumentReader
from weft.syntax.nodes import List, Map, Node, Text, is_nothing, long_form
from weft.syntax.values import Options, Values
from weft.wording import closest, quote


class FileKind(NamedTuple):
    noun: str
    most_bytes: int  # the root and its imports together
    shared_section: str  # where to declare what is used many times
    top_level: Callable[[Values, Node | None], Options]
    imports_have_keys: bool = False
    counted: Counted | None = None


SCHEMA_FILE = FileKind(
    "schema",
    limits.SCHEMA_BYTES,
    "types",
    lambda values, node: Options(values, node, "the schema", keys.SCHEMA),
    imports_have_keys=True,
)


@dataclass(eq=False)
class File:
    path: Path
    content: Options
    bit: int  # its own, in `reach`
    reach: int = 0  # a bit for itself and for each file that it imports, at any depth; 0 while it is read
    imported_by: list[Import] = field(default_factory=list)  # in the order of Files.imports

    def includes(self, other: File) -> bool:
        return bool(self.reach & other.bit)


class Import(NamedTuple):
    """One entry of `imports`."""

    importer: File
    file: File
    options: Options


class Files(NamedTuple):
    by_path: dict[Path, File]  # the root first
    in_order: list[File]  # each after those it imports, so the root last, but for additions
    imports: list[Import]  # by importer, in that order
    added: dict[Path, File]  # by the file that names or holds each

    @property
    def root(self) -> File:
        return next(iter(self.by_path.values()))

    @property
    def paths(self) -> list[Path]:
        return list(self.by_path)

    @property
    def contents(self) -> list[Options]:
        return [file.content for file in self.in_order]

    def at(self, location: Location) -> File:
        return self.by_path[location.source.path]


def identity(path: Path) -> str:
    """The same for all paths to one file."""
    return os.path.normcase(os.path.realpath(path))


def read_files(
    root: Path, values: Values, kind: FileKind, additions: Mapping[Path, Node] | None = None
) -> Files:
    """Raises SchemaError if any file is unreadable, and OSError if the root is missing.

    Each addition is written in a file of another kind: a path, or a map that stands for a whole file.
    """
    importer = _Importer(values, kind)
    importer.read(root, None, 0)
    for holder, node in (additions or {}).items():
        importer.add(holder, node)
    if not importer.complete:
        # Names declared in the missing part would all be reported as unknown.
        values.report.raise_if_any()
    return importer.files


class _Importer:
    def __init__(self, values: Values, kind: FileKind) -> None:
        self._kind = kind
        self.files = Files({}, [], [], {})
        self.complete = True
        self._values = values
        self._documents = DocumentReader(values.report, kind.noun, kind.shared_section, kind.counted)
        self._seen: dict[str, File] = {}
        self._bytes_left = kind.most_bytes

    def read(self, path: Path, imported_at: Location | None, depth: int) -> File:
        if seen := self._seen.get(identity(path)):
            return seen
        with path.open("rb") as stream:
            data = stream.read(self._bytes_left + 1)
        self._bytes_left -= len(data)
        location = imported_at or Location(Source(path))
        if self._bytes_left < 0:
            size = self._kind.most_bytes // limits.MEGABYTE
            self._values.report.fatal(location, f"the {self._kind.noun}, with its imports, is over {size} MB")
        if depth > limits.IMPORT_NESTING:
            message = f"imports are nested more than {limits.IMPORT_NESTING} deep"
            self._values.report.fatal(location, message)

        document = self._documents.read(path, data)
        self.complete &= document is not None
        return self._enter(path, document, depth)

    def add(self, holder: Path, node: Node) -> None:
        if isinstance(node, Map):
            self.files.added[holder] = self._enter(holder, node, 1)
        elif isinstance(node, List):
            self.complete = False
            self._values.mismatch(node, f"'{self._kind.noun}'", "a path or a map")
        elif file := self._import(holder.parent / node.value.replace("\\", "/"), node, 1):
            self.files.added[holder] = file

    def _enter(self, path: Path, document: Node | None, depth: int) -> File:
        file = File(path, self._kind.top_level(self._values, document), 1 << len(self._seen))
        self._seen[identity(path)] = self.files.by_path[path] = file
        imports = [entry for node in self._entries(file.content) if (entry := self._entry(file, node, depth))]
        file.reach = file.bit
        for entry in imports:
            file.reach |= entry.file.reach
            entry.file.imported_by.append(entry)
        self.files.in_order.append(file)
        self.files.imports.extend(imports)
        return file

    def _entries(self, content: Options) -> list[Node]:
        if not self._kind.imports_have_keys:
            return list(content.names("imports"))
        node = content.get("imports")
        if node is None or is_nothing(node):
            return []
        return list(node.items) if isinstance(node, List) else [node]

    def _entry(self, importer: File, node: Node, depth: int) -> Import | None:
        """None after an error, and for a file that is still being read."""
        if isinstance(node, List):
            self._values.mismatch(node, "an item in 'imports' of the schema", "a path or a map")
            return None
        node = long_form(node, "file")
        if not any(key.value == "file" for key, _ in node.entries):
            self._refuse_without_file(node)
            return None
        options = Options(self._values, node, "an import", keys.IMPORT)
        name = options.text("file", "a path")
        if not name:
            self.complete = False
            return None
        options.owner = f"the import of {quote(name.value)}"
        file = self._import(importer.path.parent / name.value.replace("\\", "/"), name, depth + 1)
        if file and not file.reach:
            for key in ("phase", "constants"):
                options.refuse(key, "that file imports this one", "move the key to the import that it has")
        return Import(importer, file, options) if file and file.reach else None

    def _refuse_without_file(self, node: Map) -> None:
        self.complete = False
        given = [key.value for key, _ in node.entries]
        path = next((key for key in given if key.endswith((".yaml", ".yml"))), "spatial.yaml")
        hint = f"write one map for each import: {{file: {path}, phase: Act}}"
        self._values.report.error(node.location, "an import that is a map needs a 'file'", hint)

    def _import(self, path: Path, name: Text, depth: int) -> File | None:
        try:
            return self.read(path, name.location, depth)
        except (OSError, ValueError) as error:  # ValueError: a character that no path may have
            self.complete = False
            reason = error.strerror if isinstance(error, OSError) else error
            meant = self._similar_file(path)
            hint = "a path is relative to the file that imports it"
            if meant and meant != path.name:
                hint = f"did you mean '{name.value.removesuffix(path.name)}{meant}'?"
            message = f"cannot import {quote(name.value)}: {reason}"
            self._values.report.error(name.location, message, hint)
            return None

    def _similar_file(self, missing: Path) -> str | None:
        """Compares stems, as a shared extension makes any two short names alike."""
        try:
            beside = sorted(set(missing.parent.glob("*.y*ml")) - set(self.files.paths))
        except (OSError, ValueError):
            return None
        names = {path.stem: path.name for path in beside}
        stem = closest(missing.stem, names, likeness=0.75)
        return names[stem] if stem else None
