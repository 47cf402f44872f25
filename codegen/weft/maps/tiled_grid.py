"""Where Tiled draws cells and objects, in each orientation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from weft.maps.items import Item
from weft.maps.tiled_cells import Area


class Grid:
    def __init__(self, root: Item) -> None:
        self.orientation = root.choice(
            "orientation", "orthogonal", "isometric", "staggered", "hexagonal", "oblique"
        )
        self.width, self.height = root.integer("tilewidth", None, 1), root.integer("tileheight", None, 1)
        self._order = root.choice("renderorder", "right-down", "right-up", "left-down", "left-up")
        self._axis, self._index = (
            root.choice("staggeraxis", "y", "x"),
            root.choice("staggerindex", "odd", "even"),
        )
        self._is_staggered = self.orientation in ("staggered", "hexagonal")
        self._side = root.integer("hexsidelength") if self.orientation == "hexagonal" else 0
        self._skew = (root.signed("skewx"), root.signed("skewy")) if self.orientation == "oblique" else (0, 0)
        self.origin_x = root.integer("height") * self.width // 2 if self.orientation == "isometric" else 0

    def facts(self) -> dict[str, Any]:
        return {
            "orientation": self.orientation,
            "tile_width": self.width,
            "tile_height": self.height,
            "render_order": self._order.replace("-", "_"),
            "stagger_axis": self._axis,
            "stagger_index": self._index,
            "hex_side": self._side,
            "skew_x": self._skew[0],
            "skew_y": self._skew[1],
        }

    def project(self, x: float, y: float) -> tuple[float, float]:
        """From an object's units to pixels, less `origin_x`."""
        if self.orientation == "isometric":
            return (x - y) * self.width / (2 * self.height), (x + y) / 2
        return x + y * self._skew[0] / self.height, y + x * self._skew[1] / self.width

    def _is_shifted(self, line: int) -> bool:
        return line % 2 == (self._index == "odd")

    def corner(self, column: int, row: int) -> tuple[float, float]:
        """The bottom left of the box around a cell, where its tile's image is anchored."""
        width, height = self.width, self.height
        if self.orientation == "isometric":
            return self.origin_x + (column - row - 1) * width / 2, (column + row + 2) * height / 2
        if not self._is_staggered:
            return column * width + (row + 1) * self._skew[0], (row + 1) * height + column * self._skew[1]
        if self._axis == "x":
            step, half = (width - self._side) // 2 + self._side, height // 2
            return column * step, (2 * row + 2 + self._is_shifted(column)) * half
        slope = (height - self._side) // 2
        return (2 * column + self._is_shifted(row)) * (width // 2), (row + 1) * (slope + self._side) + slope

    def size(self, area: Area) -> tuple[float, float]:
        """Of the box around those cells."""
        columns, rows = range(area.column, area.column + area.width), range(area.row, area.row + area.height)
        edges = [self.corner(c, r) for c in (*columns[:2], *columns[-2:]) for r in (*rows[:2], *rows[-2:])]
        if not edges:
            return 0, 0
        xs, ys = zip(*edges, strict=True)
        return max(xs) - min(xs) + self.width, max(ys) - min(ys) + self.height

    def in_order(self, area: Area) -> Iterator[tuple[int, int]]:
        """Each cell's column and row, from the back."""
        columns, rows = range(area.column, area.column + area.width), range(area.row, area.row + area.height)
        if self.orientation == "isometric":
            for line in range(columns.start + rows.start, columns.stop + rows.stop):
                for column in range(
                    max(columns.start, line - rows.stop + 1), min(columns.stop, line - rows.start + 1)
                ):
                    yield column, line - column
            return
        across = list(columns)
        if not self._is_staggered:
            across = across[::-1] if self._order.startswith("left") else across
            rows = rows[::-1] if self._order.endswith("up") else rows
        elif self._axis == "x":
            across.sort(key=self._is_shifted)
        yield from ((column, row) for row in rows for column in across)
