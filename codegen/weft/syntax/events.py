"""YAML's events, the same whether or not PyYAML was built with libyaml.

The parser in Python decides what is valid and words every error. It is extended to take all that libyaml
takes, so libyaml, which is several times as fast, may stand in for it until it meets an error.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import yaml

_PythonParser: Any = yaml.BaseLoader
_FAST_PARSER: Any = getattr(yaml, "CBaseLoader", None)
# Rare things that libyaml reads in its own way: other byte-order marks, directives, tags and '?' keys.
_READ_DIFFERENTLY = re.compile(r"\ufeff|(?:^|[\r\n\x85\u2028\u2029])%|(?:^|[\s\[{,:?])!|[\[{,\s]\?")


class _Parser(_PythonParser):  # type: ignore[misc]
    """Takes a tab for a space except in indentation, and '?' for text inside [...] and {...}."""

    def __init__(self, text: str) -> None:
        self._disguise: Callable[[str], str] = lambda character: character
        super().__init__(text)

    def peek(self, index: int = 0) -> str:
        character: str = self.buffer[self.pointer + index]
        return self._disguise(character) if character in "\t?#," else character

    def _scan(
        self,
        looks: dict[str, str],
        scan: Callable[..., Any],
        *arguments: Any,
        tabs: Callable[[], Any] = lambda: True,
    ) -> Any:
        """Calls one of PyYAML's own methods, to which some characters look like others meanwhile."""
        outer = self._disguise
        self._disguise = lambda character: (
            " " if character == "\t" and tabs() else looks.get(character, character)
        )
        result = scan(*arguments)
        self._disguise = outer
        return result

    def scan_to_next_token(self) -> None:
        self._scan({}, super().scan_to_next_token, tabs=lambda: self.flow_level or not self.allow_simple_key)

    def scan_plain(self) -> Any:
        return self._scan(
            {"?": "x"}, super().scan_plain, tabs=lambda: self.flow_level or self.column > self.indent
        )

    def scan_directive(self) -> Any:
        return self._scan({}, super().scan_directive)

    def scan_tag(self) -> Any:
        return self._scan({",": " "} if self.flow_level else {}, super().scan_tag)

    def scan_block_scalar_indicators(self, start: Any) -> Any:
        return self._scan({"#": " "}, super().scan_block_scalar_indicators, start)

    def scan_block_scalar_ignored_line(self, start: Any) -> Any:
        return self._scan({}, super().scan_block_scalar_ignored_line, start)

    def scan_flow_scalar(self, style: str) -> Any:
        start = self.get_mark()
        with suppress(ValueError, OverflowError):
            token = super().scan_flow_scalar(style)
            token.value.encode()  # fails for half of a surrogate pair
            return token
        raise yaml.MarkedYAMLError(problem="an escape in this text names no character", problem_mark=start)


def events_of(text: str) -> Iterator[Any]:
    """Raises yaml.MarkedYAMLError where the text stops being YAML."""
    given = 0
    if _FAST_PARSER and not _READ_DIFFERENTLY.search(text):
        with suppress(yaml.YAMLError, UnicodeError):
            parser = _FAST_PARSER(text)
            while event := parser.get_event():
                yield event
                given += 1
            return
    yield from islice(iter(_Parser(text).get_event, None), given, None)
