"""The manual's pages, taken apart into prose and fenced blocks."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())

MARKER = re.compile(r"<!--\s*from:\s*(?P<source>.*?)\s*-->")
_BLOCK = re.compile(
    rf"(?:{MARKER.pattern}\s*?\n)?^ *(?P<fence>`{{3,}})(?P<language>.*)\n(?P<text>(?:.*\n)*?) *(?P=fence)$",
    re.M,
)


@dataclass
class Block:
    line: int
    language: str
    source: str | None
    text: str


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(markdown):
    return [
        Block(
            line=markdown.count("\n", 0, match.start()) + 1,
            language=match["language"].strip().lower(),
            source=match["source"],
            text=textwrap.dedent(match["text"]),
        )
        for match in _BLOCK.finditer(markdown)
    ]


def prose(markdown):
    return _BLOCK.sub("", markdown)


def without_comments(c_text):
    return re.sub(r"/\*.*?\*/", "", c_text, flags=re.S)
