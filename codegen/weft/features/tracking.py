"""Tracked components, lists and singletons."""

from weft.features import shapes
from weft.features.descriptor import Feature, Key

_TRACKED = Key(
    "tracked",
    "It changes only through _set, or in a system that writes it. "
    "So snapshots, `changed`, watches and indexes cost by what was written.",
    shapes.boolean(),
)

FEATURE = Feature(
    "tracking",
    used=lambda schema: schema.tracks,
    keys={"components": (_TRACKED,), "singletons": (_TRACKED,)},
)
