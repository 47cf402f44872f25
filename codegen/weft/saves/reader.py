"""A save's envelope, and reading its bytes within their bounds."""

from __future__ import annotations

import errno
import re
import struct
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeVar

from weft.saves.checksum import Checksum, checksum

VERSION = 2
SLOT_BITS = 24  # of a handle, below the entity's number
SAVE_MAGIC = b"\x89WEFT\r\n\x1a"
SCENE_MAGIC = b"\x89WEFS\r\n\x1a"

Content = TypeVar("Content")

_HEADER = struct.Struct("<8sIQ")
_CHECKSUM_SIZE = 8
_NAME = re.compile(rb"(\w{1,255})\0")


class SaveError(Exception):
    """The bytes are no save, or not one that can be read."""


def damaged(fault: str) -> SaveError:
    return SaveError(f"the save is damaged: {fault}")


def read_file(path: Path, read: Callable[[bytes], Content]) -> Content:
    """Raises OSError, with the path, also where `read` raises SaveError."""
    try:
        return read(path.read_bytes())
    except SaveError as error:
        raise OSError(errno.EINVAL, str(error), str(path)) from error


def _check_envelope(data: bytes, magic: bytes, newest: int) -> int:
    """Returns the version."""
    if not data:
        raise SaveError("it is empty")
    if not magic.startswith(data[: len(magic)]):
        is_scene = data.startswith(SCENE_MAGIC)
        raise SaveError(
            "it is a packed scene; `weft unpack` prints those" if is_scene else "it is not a Weft save"
        )
    if len(data) < _HEADER.size + _CHECKSUM_SIZE:
        raise SaveError(f"the save is cut short, at {len(data)} bytes")
    _, version, length = _HEADER.unpack_from(data)
    if version > newest:
        raise SaveError(f"the save is of format {version}, from a newer Weft; this one reads up to {newest}")
    if not version:
        raise damaged("it has no version")
    if length != len(data):
        fault = "cut short" if len(data) < length else "damaged"
        raise SaveError(f"the save is {fault}: it has {len(data)} bytes, and should have {length}")
    if checksum(memoryview(data)[:-_CHECKSUM_SIZE]) != int.from_bytes(data[-_CHECKSUM_SIZE:], "little"):
        raise damaged("its checksum is wrong")
    return int(version)


def open_save(data: bytes, magic: bytes = SAVE_MAGIC, newest: int = VERSION) -> tuple[int, Reader]:
    """Checks the envelope, and gives the format's version and a reader of the body."""
    return _check_envelope(data, magic, newest), Reader(memoryview(data)[_HEADER.size : -_CHECKSUM_SIZE])


def sealed_parts(magic: bytes, version: int, size: int, body: Iterable[bytes]) -> Iterator[bytes]:
    """A body of that size in its envelope."""
    total = Checksum()
    for part in chain([_HEADER.pack(magic, version, _HEADER.size + size + _CHECKSUM_SIZE)], body):
        total.add(part)
        yield part
    yield total.value().to_bytes(_CHECKSUM_SIZE, "little")


class Reader:
    """Goes through some of a save's bytes, and copies none."""

    def __init__(self, data: memoryview, at: int = 0) -> None:
        self.data = data
        self.at = at

    def fork(self) -> Reader:
        """Another reader, from the same place."""
        return Reader(self.data, self.at)

    def take(self, size: int) -> memoryview:
        if size > len(self.data) - self.at:
            raise damaged("a size reaches past the end")
        self.at += size
        return self.data[self.at - size : self.at]

    def integer(self, size: int, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), "little", signed=signed)

    def counted(self) -> range:
        return range(self.integer(4))

    def name(self) -> str:
        match = _NAME.match(self.data, self.at)
        if not match:
            raise damaged("a name is malformed")
        self.at = match.end()
        return match[1].decode()

    def names(self) -> Iterator[str]:
        """A count, then that many names, between which the caller may read."""
        return (self.name() for _ in self.counted())

    def finish(self) -> None:
        if self.at != len(self.data):
            raise damaged("bytes are left over")
