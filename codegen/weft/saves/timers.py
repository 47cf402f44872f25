"""A save's section `timers`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from weft.saves.reader import Reader, damaged
from weft.saves.values import Struct, read_fields

_TICKS_PER_SECOND = 705_600_000
_NEVER_DUE = (1 << 63) - 1


class Timer(NamedTuple):
    slot: int  # a component's is that of its entity
    seconds: float  # left
    number: int  # an event's WeftTimer
    value: Reader


class Timers(NamedTuple):
    """Those of one event or component."""

    name: str
    of_event: bool
    masks: list[int]
    type: Struct
    records: Reader

    @property
    def total(self) -> int:
        return sum(mask.bit_count() for mask in self.masks)

    def each(self, reader: Reader | None = None) -> Iterator[Timer]:
        """By rising slot."""
        reader = reader or self.records.fork()
        for block, mask in enumerate(self.masks):
            for slot in (block * 64 + bit for bit in range(mask.bit_length()) if mask >> bit & 1):
                left = reader.integer(8, signed=True)
                reader.take(16)
                seconds = math.inf if left == _NEVER_DUE else max(left, 0) / _TICKS_PER_SECOND
                timer = Timer(slot, seconds, reader.integer(8) if self.of_event else 0, reader.fork())
                self.type.check(reader, 1)
                yield timer


def read_timers(section: Reader) -> Iterator[Timers]:
    """Leaves out what has none waiting."""
    while section.at < len(section.data):
        name, of_event = section.name(), section.integer(1)
        if of_event > 1:
            raise damaged("its timers' heading is impossible")
        section.take(8 + 4)
        masks = [section.integer(8) for _ in section.counted()]
        type_ = read_fields(section) if of_event and masks else Struct([])
        timers = Timers(name, bool(of_event), masks, type_, section.fork())
        if sum(1 for _ in timers.each(section)):
            yield timers
