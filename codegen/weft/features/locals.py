"""Local components and tags."""

from weft.features import shapes
from weft.features.descriptor import Feature, Key

_LOCAL = Key(
    "local",
    "Never hashed, saved or rolled back: for a selection, or a handle of a library's.",
    shapes.boolean(),
)

FEATURE = Feature(
    "locals",
    used=lambda schema: any(column.local for column in schema.columns),
    keys={"components": (_LOCAL,)},
    state=("snapshotter",),
)
