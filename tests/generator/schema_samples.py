"""The schemas that several test files share."""

import re
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
ARENA = HERE / "arena.yaml"
SCENES = ROOT / "tests" / "runtime" / "scenes"
REFERENCE = ROOT / "schema" / "reference.yaml"


class BadSchema(NamedTuple):
    message: str
    details: list[str]
    editors_see_it: bool
    marked: str

    @property
    def text(self):
        return re.sub("[«»]", "", self.marked)

    def position(self, mark):
        """The line and column of a mark, from 0."""
        if mark not in self.marked:
            return None
        lines = re.sub("[«»]", "", self.marked.partition(mark)[0]).split("\n")
        return len(lines) - 1, len(lines[-1])


def _bad_files(name):
    for case in (HERE / name).read_text(encoding="utf-8").split("\n\n"):
        if not case.startswith("#"):
            message, *lines = case.splitlines()
            details = [line[2:] for line in lines if line.startswith("= ") and line != "= editor"]
            marked = "".join(f"{line}\n" for line in lines if not line.startswith("= "))
            yield BadSchema(message, details, "= editor" in lines, marked)


BAD_SCHEMAS = list(_bad_files("bad_schemas.txt"))
BAD_SCENES = list(_bad_files("bad_scenes.txt"))
