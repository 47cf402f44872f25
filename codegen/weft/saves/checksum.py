"""XXH64 with seed 0."""

import struct

_MASK = (1 << 64) - 1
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


def _stripes(data: memoryview) -> int:
    a, b, c, d = _P1 + _P2, _P2, 0, -_P1
    # This is _stir, written out: nearly all the time goes here.
    for w, x, y, z in struct.iter_unpack("<4Q", data):
        a, b, c, d = a + w * _P2 & _MASK, b + x * _P2 & _MASK, c + y * _P2 & _MASK, d + z * _P2 & _MASK
        a, b = (a << 31 | a >> 33) * _P1, (b << 31 | b >> 33) * _P1
        c, d = (c << 31 | c >> 33) * _P1, (d << 31 | d >> 33) * _P1
    result = _rotate(a, 1) + _rotate(b, 7) + _rotate(c, 12) + _rotate(d, 18)
    for lane in (a, b, c, d):
        result = (result ^ _stir(0, lane)) * _P1 + _P4
    return result


def checksum(content: bytes | memoryview) -> int:
    data = memoryview(content)
    stripes, words, halves = (len(data) - len(data) % size for size in (32, 8, 4))
    result = (_stripes(data[:stripes]) if stripes else _P5) + len(data)
    for (word,) in struct.iter_unpack("<Q", data[stripes:words]):
        result = _rotate(result ^ _stir(0, word), 27) * _P1 + _P4
    for (half,) in struct.iter_unpack("<I", data[words:halves]):
        result = _rotate(result ^ half * _P1, 23) * _P2 + _P3
    for byte in data[halves:]:
        result = _rotate(result ^ byte * _P5, 11) * _P1
    result &= _MASK
    result = (result ^ result >> 33) * _P2 & _MASK
    result = (result ^ result >> 29) * _P3 & _MASK
    return result ^ result >> 32
