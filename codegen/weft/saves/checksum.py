"""XXH64 with seed 0."""

import struct
from array import array
from collections.abc import Iterator
from itertools import repeat
from typing import Any

_MASK = (1 << 64) - 1
_LANES_MASK = sum(_MASK << 128 * lane for lane in range(4))
_LITTLE: Any = "little"
_STRIPE = 32
_PART = 1024 * _STRIPE
_PART_MASK = int.from_bytes((b"\xff" * 8 + bytes(8)) * (_PART // 8), "little")
_P1 = 0x9E3779B185EBCA87
_P2 = 0xC2B2AE3D27D4EB4F
_P3 = 0x165667B19E3779F9
_P4 = 0x85EBCA77C2B2AE63
_P5 = 0x27D4EB2F165667C5


def _rotate(value: int, bits: int) -> int:
    value &= _MASK
    return (value << bits | value >> (64 - bits)) & _MASK


def _stir(lane: int, word: int) -> int:
    return _rotate(lane + word * _P2, 31) * _P1 & _MASK


def _products(data: memoryview) -> Iterator[int]:
    """For each stripe, its four words times _P2, laid out as the lanes are."""
    wide = array("Q", bytes(2 * len(data)))
    wide[::2] = array("Q", bytes(data))
    products = (int.from_bytes(wide, "little") * _P2 & _PART_MASK).to_bytes(2 * len(data), "little")
    stripes = struct.unpack(f"{2 * _STRIPE}s" * (len(data) // _STRIPE), products)
    return map(int.from_bytes, stripes, repeat(_LITTLE))


class Checksum:
    """Of all the bytes that have been added."""

    def __init__(self) -> None:
        self._lanes: tuple[int, ...] = _P1 + _P2, _P2, 0, -_P1
        self._size = 0
        self._rest = b""  # less than a stripe

    def add(self, content: bytes | memoryview) -> None:
        data = memoryview(content)
        self._size += len(data)
        if self._rest:
            missing = _STRIPE - len(self._rest)
            self._add_stripes(memoryview(self._rest + data[:missing]))
            data = data[missing:]
        if data:
            self._add_stripes(data)

    def _add_stripes(self, data: memoryview) -> None:
        whole = len(data) - len(data) % _STRIPE
        # This is _stir for all four lanes at once, each in 128 bits of one integer, for speed.
        lanes, mask = sum((lane & _MASK) << 128 * i for i, lane in enumerate(self._lanes)), _LANES_MASK
        for start in range(0, whole, _PART):
            for words in _products(data[start : min(whole, start + _PART)]):
                lanes = lanes + words & mask
                lanes = ((lanes << 31 | lanes >> 33) & mask) * _P1
        self._lanes, self._rest = tuple(lanes >> 128 * i for i in range(4)), bytes(data[whole:])

    def _merged_lanes(self) -> int:
        result = sum(map(_rotate, self._lanes, (1, 7, 12, 18)))
        for lane in self._lanes:
            result = (result ^ _stir(0, lane)) * _P1 + _P4
        return result

    def value(self) -> int:
        rest = self._rest
        words, halves = (len(rest) - len(rest) % size for size in (8, 4))
        result = (self._merged_lanes() if self._size >= _STRIPE else _P5) + self._size
        for (word,) in struct.iter_unpack("<Q", rest[:words]):
            result = _rotate(result ^ _stir(0, word), 27) * _P1 + _P4
        for (half,) in struct.iter_unpack("<I", rest[words:halves]):
            result = _rotate(result ^ half * _P1, 23) * _P2 + _P3
        for byte in rest[halves:]:
            result = _rotate(result ^ byte * _P5, 11) * _P1
        result &= _MASK
        result = (result ^ result >> 33) * _P2 & _MASK
        result = (result ^ result >> 29) * _P3 & _MASK
        return result ^ result >> 32


def checksum(content: bytes | memoryview) -> int:
    total = Checksum()
    total.add(content)
    return total.value()
