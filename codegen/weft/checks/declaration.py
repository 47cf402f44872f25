"""One entry of a section, before it is checked."""

from __future__ import annotations

from dataclasses import dataclass

from weft.model import Name
from weft.syntax.nodes import Text
from weft.syntax.values import Options


@dataclass(frozen=True, eq=False)
class Declaration:
    section: str  # components
    key: Text
    name: Name
    options: Options

    @property
    def owner(self) -> str:
        return self.options.owner
