"""The numbers of a packed scene, which docs/reference/scene-format.md specifies. The others are a save's."""

VERSION = 2  # format 1 has no records from ORDER on, no outsiders and no references to rows
PREFAB_ROOT = 0xFFFFFFFF  # as a parent
OUTSIDER = 0xFFFFFFFE  # likewise, of an entity that is not in the scene, and whose label is its UUID

# The kinds of record, besides those of columns.
WITHOUT, ARGS, SINGLETON, EXACT, ORDER, RESTORED, ROWS, FORMER_KEYS, UUID, TIME_LEFT = range(64, 74)
DECLARATION, RETIRED = 74, 75
