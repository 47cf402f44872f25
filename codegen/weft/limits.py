"""What a schema may not exceed. docs/schema.md states each of these."""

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
ERRORS = 100  # reported in one run
