"""The records of a scene that is being packed. They wait compressed, as they may outgrow its file."""

from __future__ import annotations

import struct
import zlib
from array import array
from collections.abc import Iterator

from weft.saves.description import name_bytes, u32
from weft.saves.reader import SLOT_BITS
from weft.scenes.format import ROWS

REFERENCE = struct.Struct("<Q")

_PART_BYTES = 32768
_LONG_ROW_BYTES = 1 << 18  # such as a map's layer, which was in memory whole anyway


class Record:
    def __init__(self, kind: int, name: str, description: bytes, ending: bytes = b"") -> None:
        self._start = name_bytes(name) + bytes([kind])
        self._description = description
        self._is_rows = kind == ROWS
        self._ending = ending  # follows the values
        self._count = 0
        self._entries, self._values = bytearray(), bytearray()
        self._earlier: list[tuple[bytes, bytes]] = []  # entries and values
        self._entries_size = self._values_size = 0  # of those
        self._references = array("I")  # offsets in the values and entities' numbers, in turn

    @property
    def size(self) -> int:
        content = self._entries_size + self._values_size + len(self._entries) + len(self._values)
        return len(self._start) + 4 + len(self._description) + 4 + content + len(self._ending)

    def add(self, entry: bytes, value: bytes) -> int:
        """Returns the value's offset."""
        if len(self._entries) + len(self._values) > _PART_BYTES:
            level = 0 if self._is_rows and len(self._values) > _LONG_ROW_BYTES else 1
            self._earlier.append((zlib.compress(self._entries, 1), zlib.compress(self._values, level)))
            self._entries_size += len(self._entries)
            self._values_size += len(self._values)
            self._entries, self._values = bytearray(), bytearray()
        offset = self._values_size + len(self._values)
        self._count += 1
        self._entries += entry
        self._values += value
        return offset

    def refer(self, offset: int, number: int) -> None:
        """Makes part of a value name an entity. The offsets must rise."""
        self._references.extend((offset, number))

    def entries(self) -> Iterator[bytes]:
        """In parts, each of whole entries."""
        yield from (zlib.decompress(entries) for entries, _ in self._earlier)
        yield self._entries

    def _unfinished_values(self) -> Iterator[bytearray]:
        yield from (bytearray(zlib.decompress(values)) for _, values in self._earlier)
        yield self._values

    def parts(self) -> Iterator[bytes]:
        yield self._start + u32(self.size - len(self._start) - 4) + self._description + u32(self._count)
        yield from self.entries()
        references, at, start = self._references, 0, 0
        for values in self._unfinished_values():
            while at < len(references) and references[at] < start + len(values):
                REFERENCE.pack_into(values, references[at] - start, references[at + 1] << SLOT_BITS)
                at += 2
            start += len(values)
            yield values
        yield self._ending
