"""What a map may not exceed. docs/maps.md states each of these."""

from weft.limits import MEGABYTE

BYTES = 128 * MEGABYTE  # with its tilesets, templates and project
ELEMENTS = 2_000_000  # of XML, or objects of JSON, in those files
NESTING = 100
VALUES = 10_000_000  # properties, list items and sprites, with each use of a template or a class
CELLS = 1 << 26  # in all tile layers
TILE_IDS = 1_000_000
