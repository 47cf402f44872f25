"""What a schema may not exceed. docs/reference/schema.md states each of these."""

MEGABYTE = 1 << 20

SCHEMA_BYTES = 8 * MEGABYTE  # the root and its imports together
ALIAS_BYTES = 8 * MEGABYTE  # what YAML aliases may add to that
YAML_NESTING = 100
IMPORT_NESTING = 100
SECTION_ENTRIES = 4096  # components, systems, and each other section
TYPE_NESTING = 32
ARRAY_DIMENSIONS = 4
VALUE_BYTES = 64 * MEGABYTE
DEFAULT_VALUES = 65536  # non-zero defaults in one value
NAME_LENGTH = 128
ALIGNMENT = 4096
ENTITIES = 1 << 24
KEY_BYTES = 1024
FLAGS = 64
STEPS = 16  # in one query's `via`, with the nested ones
ITEMS = (1 << 31) - 1  # in one list, or targets of one source
PLAYERS = 256
INPUT_BYTES = 256
ERRORS = 100  # reported in one run

# <weft/extension.h> has the same.
MOD_FIELDS = 256
MOD_ENUM_VALUES = 1024
MOD_TYPE_NESTING = 8
MOD_VALUE_BYTES = 1 << 16

# docs/reference/scenes.md states these, and those of maps and tables.
SCENE_BYTES = 64 * MEGABYTE  # a scene and its imports together
PACKED_BYTES = 256 * MEGABYTE
SCENE_ENTITIES = 1_000_000  # its own and every prefab's, with all their children
CHILD_NESTING = 32
PREFAB_NESTING = 100
LABEL_BYTES = 255

MAP_BYTES = 128 * MEGABYTE  # a map with its tilesets, templates and project
MAP_ELEMENTS = 2_000_000  # of XML, or objects of JSON, in those files
MAP_NESTING = 100
MAP_VALUES = 10_000_000  # properties, list items and sprites, with each use of a template or a class
MAP_CELLS = 1 << 26  # in all tile layers
TILE_IDS = 1_000_000

TABLE_ROWS = 1_000_000
ROW_KEY_BYTES = 255
SHEET_BYTES = 64 * MEGABYTE  # in the sheets of a scene and its imports together
SHEET_LINES = 2_000_000
SHEET_CELLS = 20_000_000
SHEET_TITLE_ROWS = 100  # among which the header must be

PRIORITIES = -(1 << 31), (1 << 31) - 1
ENUM_NUMBERS = -(1 << 31), (1 << 31) - 1
CONSTANTS = -(1 << 63), (1 << 64) - 1  # whatever some field can hold
RATES = 1e-6, 1e6  # beyond these a step is lost in a float's rounding
TICK_RATES = 1, 1000
DEFAULT_TICK_RATE = 60
FLOAT_STEPS = 1e-9, 1e9
INTERVALS = 0, 1e6
CELLS = 1e-9, 1e15
STEPS_PER_UPDATE = 1, 65535
STRING_LITERAL = 4095  # the longest that C11 promises to compile
