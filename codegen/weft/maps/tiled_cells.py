"""Decodes the cells of Tiled's tile layers. Nothing here loops over cells in Python, save to find a fault."""

from __future__ import annotations

import binascii
import json
import re
import sys
import zlib
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from weft.maps.items import Item, fail

ID_MASK = (1 << 28) - 1
# By the top byte of a cell, whose bits from the top are: horizontal, vertical, diagonal, and 120 degrees.
FLIPS = bytes(int(f"{top >> 4:04b}"[::-1], 2) for top in range(256))
_WITHOUT_FLIPS = bytes(top & 15 for top in range(256))
_CSV_PART = 1 << 18
_MOST_RANGES = 64  # `re` may try each in turn


class Area(NamedTuple):
    """In cells."""

    column: int
    row: int
    width: int
    height: int


class Cells(NamedTuple):
    tiles: array[int]
    flips: array[int]


def area_of(item: Item) -> Area:
    """Of a chunk, or of a layer that has none."""
    return Area(item.signed("x"), item.signed("y"), item.integer("width"), item.integer("height"))


def around(areas: Sequence[Area]) -> Area:
    """It holds the cell 0, 0 too, so that only tiles left of that or above it move the first cell."""
    left, top = min([0, *(area.column for area in areas)]), min([0, *(area.row for area in areas)])
    right = max([0, *(area.column + area.width for area in areas)])
    return Area(left, top, right - left, max([0, *(area.row + area.height for area in areas)]) - top)


def read_cells(layer: Item, area: Area, is_infinite: bool, valid: Sequence[range]) -> Cells:
    """`valid` has the ids of the tiles that exist."""
    if is_infinite:
        data = bytearray(4 * area.width * area.height)
        for chunk in layer.children("chunks"):
            column, row, width, height = area_of(chunk)
            part = _decode(chunk, layer, width * height)
            for y in range(height if width else 0):
                at = 4 * ((row - area.row + y) * area.width + column - area.column)
                data[at : at + 4 * width] = part[4 * width * y : 4 * width * (y + 1)]
    else:
        data = bytearray(_decode(layer, layer, area.width * area.height))
    tops = data[3::4]
    if tops != bytes(len(tops)):
        data[3::4] = tops.translate(_WITHOUT_FLIPS)
    tiles = _swapped_if_needed(array("I", data))
    if (index := _first_unknown(data, valid)) is not None:
        row, column = divmod(index, area.width)
        message = (
            f"the tile at {column + area.column}, {row + area.row} is in no tileset: its id is {tiles[index]}"
        )
        fail(layer.location, message, "erase it, or put back its tileset")
    return Cells(tiles, array("B", tops.translate(FLIPS)))


def _first_unknown(data: bytearray, valid: Sequence[range]) -> int | None:
    """Reads ids as characters, which `re` goes through many times faster than a loop would."""
    if len(valid) > _MOST_RANGES:
        tiles = _swapped_if_needed(array("I", data))
        unknown = set(tiles).difference([0], *valid)
        return tiles.index(min(unknown)) if unknown else None
    try:
        text = data.decode("utf-32-le", "surrogatepass")
    except UnicodeDecodeError as error:
        return error.start // 4
    ranges = "".join(f"\\U{ids[0]:08x}-\\U{ids[-1]:08x}" for ids in valid if ids)
    known = re.match(f"[\\0{ranges}]*", text)
    return known.end() if known and known.end() < len(text) else None


def _swapped_if_needed(numbers: array[int]) -> array[int]:
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _decode(holder: Item, layer: Item, count: int) -> bytes:
    """Four bytes for each cell, the lowest first."""
    data, encoding = holder.pop("data", ""), layer.choice("encoding", "csv", "base64", "xml")
    try:
        if encoding == "base64":
            decoded = _decompress(binascii.a2b_base64(data), layer, 4 * count + 1)
        else:
            if encoding == "xml":
                data = array("I", (tile.integer("gid", high=(1 << 32) - 1) for tile in data))
            decoded = _swapped_if_needed(
                _from_csv(data) if isinstance(data, str) else array("I", data)
            ).tobytes()
    except (ValueError, TypeError, AttributeError, OverflowError, zlib.error):
        fail(layer.location, f"its tiles are not valid {layer.text('compression') or encoding} data")
    if len(decoded) != 4 * count:
        found = "more" if len(decoded) > 4 * count else f"{len(decoded) // 4:,}"
        fail(
            layer.location,
            f"it should have {count:,} cells{'' if holder is layer else ' in a chunk'}, but has {found}",
        )
    return decoded


def _from_csv(text: str) -> array[int]:
    numbers, start = array("I"), 0
    text = text.rstrip(", \t\r\n")
    while start < len(text):
        end = text.find(",", start + _CSV_PART) % (len(text) + 1)
        try:
            numbers.fromlist(json.loads(f"[{text[start:end]}]"))
        except RecursionError as error:
            raise ValueError from error
        start = end + 1
    return numbers


def _decompress(data: bytes, layer: Item, most: int) -> bytes:
    method = layer.choice("compression", "", "zlib", "gzip", "zstd")
    if method == "zstd":
        return _from_zstd(data, layer, most)
    if not method:
        return data
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
    data = stream.decompress(data, most)
    if not stream.eof and len(data) < most:
        raise ValueError
    return data


def _from_zstd(data: bytes, layer: Item, most: int) -> bytes:
    try:
        import zstandard
    except ModuleNotFoundError:
        hint = "run 'pip install zstandard' or 'apt-get install python3-zstandard', or choose zlib in Tiled"
        fail(layer.location, "it is compressed with zstd, which needs the Python package zstandard", hint)
    try:
        with zstandard.ZstdDecompressor().stream_reader(data) as stream:
            return stream.read(most)
    except zstandard.ZstdError as error:
        raise ValueError from error
