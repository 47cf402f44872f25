"""Timers: `timed` on an event, a component or a tag."""

from weft.features import shapes
from weft.features.descriptor import Feature, HiddenColumn, Key, Shape

_PHASE: Shape = {"anyOf": [{"type": "boolean"}, shapes.NAME]}
_NAMES_A_PHASE = "It names the phase whose time counts, or is true in a schema with one."

FEATURE = Feature(
    "timers",
    used=lambda schema: bool(schema.timed),
    keys={
        "components": (Key("timed", f"It can be added for a number of seconds. {_NAMES_A_PHASE}", _PHASE),),
        "events": (Key("timed", f"It can be emitted after a number of seconds. {_NAMES_A_PHASE}", _PHASE),),
    },
    hidden_columns=lambda schema: [
        HiddenColumn(f"the timers of {timed.name.declared}", "WeftDeadline", timed.column, tracked=True)
        for timed in schema.timed
        if timed.column
    ],
)
