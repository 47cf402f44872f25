"""The names of the keys that each part of a schema takes."""

from weft import features
from weft.features import core, sessions, states, tables

# Keyed by section: what one entry is called, and its keys.
SECTIONS = {
    name: (section.noun, tuple(key.name for key in section.keys))
    for name, section in features.SECTIONS.items()
}

SCHEMA = (*(key.name for key in core.TOP_LEVEL), *SECTIONS, sessions.NETWORK.name, core.RETIRED.name)
IMPORT = tuple(key.name for key in core.IMPORT)
FIELD = tuple(key.name for key in core.FIELD)
LIST_FIELD = tuple(key.name for key in tables.LIST_FIELD)
ENUM_VALUE = tuple(key.name for key in core.ENUM_VALUE)
NETWORK = tuple(key.name for key in sessions.NETWORK_KEYS)
FLAG = tuple(key.name for key in core.FLAG)
STATE_TAG = tuple(key.name for key in states.TAG_KEYS)
