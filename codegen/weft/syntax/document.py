"""Builds one file's nodes from YAML's events, expanding aliases and merge keys within limits.

`yaml.compose` would do the same, but it recurses without bound and keeps no count of aliases.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from weft import limits
from weft.diagnostics import Place, Report, Source
from weft.syntax import yaml_errors
from weft.syntax.events import events_of
from weft.syntax.nodes import List, Map, Node, Text, is_nothing
from weft.wording import quote, suggest

_NODE_BYTES = 8  # what a node counts for in an alias, beyond its text


class DocumentReader:
    """Reads the files of one schema or scene, which share a bound on alias expansion."""

    def __init__(self, report: Report, noun: str, shared_section: str) -> None:
        self._noun, self._shared_section = noun, shared_section
        self._report = report
        self._bytes = 0  # of every node so far, aliases expanded
        self._alias_bytes = 0
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._events: Iterator[Any] = iter(())
        self._source = Source(Path())

    def read(self, path: Path, data: bytes) -> Node | None:
        """Returns None, having reported why, if the file is not YAML."""
        try:
            # Where files were joined, a byte-order mark may start any line.
            text = re.sub("(?m)^\ufeff+", "", yaml.reader.Reader(data).buffer.removesuffix("\0"))
            self._source = Source(path, text)
            self._anchors = {}
            self._events = events_of(text)
            return self._only_document()
        except yaml.reader.ReaderError as error:
            self._report.error(*yaml_errors.explain_encoding(error, path, data))
        except yaml.MarkedYAMLError as error:
            self._report.error(*yaml_errors.explain_syntax(error, self._source))
        return None

    def _only_document(self) -> Node:
        documents = [
            self._node(next(self._events), 0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        first, *others = [d for d in documents if not is_nothing(d)] or [Map(Place(self._source), [])]
        if others:
            hint = "remove the '---' above, or move this part to a file named under 'imports'"
            self._report.error(others[0].place, f"a {self._noun} file holds one YAML document", hint)
        return first

    def _node(self, event: Any, depth: int) -> Node:
        start, end = event.start_mark, event.end_mark
        width = end.column - start.column if end.line == start.line else 1
        place = Place(self._source, start.line, start.column, width)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(place, str(event.anchor))
        bytes_before = self._bytes
        self._bytes += _NODE_BYTES
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            self._bytes += len(event.value)
            node = Text(place, event.value, not event.style)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = List(place, self._children(place, depth))
        else:
            node = Map(place, self._entries(self._children(place, depth)))
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            hint = "quote text that starts with '!'; to exclude a name, list it under 'none'"
            self._report.error(place, f"YAML reads {quote(event.tag)} as a tag", hint)
        if event.anchor:
            self._anchors[event.anchor] = node, self._bytes - bytes_before
        return node

    def _children(self, place: Place, depth: int) -> list[Node]:
        if depth >= limits.YAML_NESTING:
            self._report.fatal(place, f"YAML is nested more than {limits.YAML_NESTING} deep")
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        return children

    def _alias(self, place: Place, anchor: str) -> Node:
        if anchor not in self._anchors:
            hint = suggest(anchor, self._anchors, "an anchor must be complete before it is used")
            self._report.fatal(place, f"unknown anchor {quote(anchor)}", hint)
        node, size = self._anchors[anchor]
        self._bytes += size
        self._alias_bytes += size
        if self._alias_bytes > limits.ALIAS_BYTES:
            message = f"aliases expand to more than {limits.ALIAS_BYTES // limits.MEGABYTE} MB"
            self._report.fatal(
                place, message, f"declare what is repeated once, under '{self._shared_section}'"
            )
        return node

    def _entries(self, children: list[Node]) -> list[tuple[Text, Node]]:
        """Merged keys come first, as in PyYAML: one overridden keeps its place among the fields."""
        inherited: dict[str, tuple[Text, Node]] = {}
        own: list[tuple[Text, Node]] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Text):
                self._report.error(key.place, "a key must be a name, not a list or a map")
            elif key.value == "<<" and key.plain:
                for entry in self._merged(value):
                    inherited.setdefault(entry[0].value, entry)
            else:
                own.append((key, value))
        if not inherited:
            return own
        positions = {name: position for position, name in enumerate(inherited)}
        for key, _ in own:
            inherited.pop(key.value, None)
        entries = [*inherited.values(), *own]
        return sorted(entries, key=lambda entry: positions.get(entry[0].value, len(positions)))

    def _merged(self, value: Node) -> Iterator[tuple[Text, Node]]:
        for part in value.items if isinstance(value, List) else [value]:
            if isinstance(part, Map):
                yield from part.entries
            else:
                self._report.error(part.place, "'<<' merges a map, or a list of maps")
