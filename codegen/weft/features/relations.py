"""Relations: links from an entity to one target."""

from weft import limits
from weft.features import shapes
from weft.features.descriptor import Feature, HiddenColumn, Key, Section
from weft.model import Schema

ACTIONS = ("unlink", "destroy")


def _hidden_columns(schema: Schema) -> list[HiddenColumn]:
    return [
        HiddenColumn(relation.column.name.declared, c_type, tracked=True)
        for relation in schema.relations
        for c_type in ("WeftSibling", "WeftSources")
    ]


FEATURE = Feature(
    "relations",
    used=lambda schema: bool(schema.relations),
    sections=(
        Section(
            "relations",
            "relation",
            "Links between entities.",
            "A link from an entity to one target, or to many.",
            keys=(
                Key(
                    "on_target_destroyed",
                    "What becomes of an entity whose target is destroyed.",
                    {"enum": [*ACTIONS], "default": ACTIONS[0]},
                ),
                Key(
                    "max_sources",
                    "The most sources of one target. 1 makes a reservation.",
                    shapes.CAPACITY | {"maximum": limits.ITEMS},
                ),
            ),
            listable=True,
        ),
    ),
    column_kinds={"relation": "WeftEntity"},
    hidden_columns=_hidden_columns,
)
