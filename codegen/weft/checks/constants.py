"""Checks the `constants` section, and reads numbers for which a constant's name may stand."""

from __future__ import annotations

import re
from decimal import Decimal

from weft import limits
from weft.checks import spelling
from weft.checks.scope import Declaration, Scope
from weft.diagnostics import Note
from weft.model import Constant
from weft.syntax.nodes import Node, Text, is_nothing
from weft.syntax.numbers import parse_number
from weft.syntax.values import Options
from weft.wording import quote, suggest, whole_number

_OPERATOR = re.compile(r"[\w)]\s*(<<|>>|[-+*/%|&])\s*[\w(]|^[-+~]\s*[A-Za-z]")
_NO_EXPRESSIONS = "a schema has no expressions: write the result"


class Constants:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._values = scope.values
        # One whose value is wrong is left out, and its uses add no errors.
        self.declared = {
            declaration: Constant(declaration.name, declaration.options.doc(), value)
            for declaration in scope.sections["constants"]
            if (value := self._value(declaration)) is not None
        }

    def _value(self, declaration: Declaration) -> int | None:
        key, node, report = declaration.key, declaration.options.get("value"), self._scope.report
        if spelling.NAME.fullmatch(key.value) and parse_number(key.value) is not None:
            report.error(key.place, f"{declaration.owner} has a name that reads as a number", "rename it")
        if node is None or is_nothing(node):
            report.error(key.place, f"{declaration.owner} has no value", f"write '{key.value}: 8'")
            return None
        word = _word(node)
        hint = _NO_EXPRESSIONS if _OPERATOR.search(word) or self._find(node) else ""
        return self._values.integer(node, declaration.owner, *limits.CONSTANTS, hint)

    def integer(self, node: Node, what: str, low: int, high: int) -> int | None:
        found = self._find(node)
        if not found:
            return self._values.integer(node, what, low, high, self._cure(node))
        if found not in self.declared:
            return None
        value = self.declared[found].value
        if low <= value <= high:
            return value
        message = f"{what} must be {whole_number(low, high)}, but {quote(_word(node))} is {value}"
        self._scope.report.error(node.place, message, note=Note(found.key.place, "it is declared here"))
        return None

    def number(self, node: Node, what: str) -> Decimal | None:
        if found := self._find(node):
            return Decimal(self.declared[found].value) if found in self.declared else None
        return self._values.number(node, what, hint=self._cure(node))

    def capacity(self, options: Options) -> int:
        """0 if there is none."""
        node = options.get("capacity")
        return (node and self.integer(node, options.what("capacity"), 1, limits.ENTITIES)) or 0

    def _find(self, node: Node) -> Declaration | None:
        word = _word(node)
        return self._scope.find(word, "constants") if word else None

    def _cure(self, node: Node) -> str:
        word = _word(node)
        if word[:1].isalpha() and (meant := self._scope.find(re.sub("[ -]", "_", word), "constants")):
            return f"did you mean '{meant.name.declared}'?"
        if not spelling.NAME.fullmatch(word):
            return _NO_EXPRESSIONS if _OPERATOR.search(word) else ""
        if word.lower() in ("true", "false", "null"):
            return ""
        known = (declaration.name.declared for declaration in self._scope.sections["constants"])
        return suggest(word, known, "to name a number, declare it under 'constants'")


def _word(node: Node) -> str:
    """The text of a scalar that is no number, or nothing."""
    return node.value.strip() if isinstance(node, Text) and parse_number(node.value) is None else ""
