"""The keys that each part of a schema takes. schema/weft.schema.json describes the same."""

_SAVED = ("doc", "renamed_from")
_QUERY = ("all", "any", "none", "optional")

# Keyed by section: what one entry is called, and its keys.
SECTIONS = {
    "types": ("type", ("enum", "fields", "c_type", "header", "opaque", *_SAVED)),
    "components": ("component", ("fields", "align", "capacity", "hooks", *_SAVED)),
    "singletons": ("singleton", ("fields", "local", *_SAVED)),
    "groups": ("group", _SAVED),
    "entity_types": (
        "entity type",
        ("components", "groups", "args", "callbacks", "priority", "phase", *_SAVED),
    ),
    "relations": ("relation", ("on_target_destroyed", *_SAVED)),
    "events": ("event", ("fields", "local", *_SAVED)),
    "families": ("family", (*_QUERY, "doc")),
    "phases": ("phase", ("rate", "max_steps", "manual", *_SAVED)),
    "systems": (
        "system",
        (
            *("read", "write", *_QUERY, "family", "lookup", "event", "order_by"),
            *("phase", "priority", "interval", "enabled", "parallel", *_SAVED),
        ),
    ),
    "constants": ("constant", ("value", "doc")),
}
LISTABLE_SECTIONS = ("groups", "relations", "phases")  # may be lists of names

SCHEMA = ("prefix", "doc", "imports", "capacity", *SECTIONS, "retired")
FIELD = ("type", "default", "transient", *_SAVED)
ENUM_VALUE = _SAVED
