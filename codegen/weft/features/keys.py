"""Indexes by key, and the section that they share with those by place."""

from weft.features import core, shapes
from weft.features.descriptor import Feature, HiddenColumn, Key, Section
from weft.model import Schema
from weft.model.layout import key_words

_KEY = Key(
    "key",
    "The fields to find entities by: Name.text, or [Tile.x, Tile.y].",
    shapes.one_or_list(shapes.matching(core.DOTTED_NAME)),
)


def _hidden_columns(schema: Schema) -> list[HiddenColumn]:
    return [
        HiddenColumn(
            f"the index {index.name.declared}",
            f"uint64_t[{key_words(index)}]",
            index.columns[0],
            tracked=True,
        )
        for index in schema.indexes
        if not index.cell
    ]


FEATURE = Feature(
    "keys",
    used=lambda schema: any(not index.cell for index in schema.indexes),
    sections=(
        Section(
            "indexes",
            "index",
            "Ways to find entities fast.",
            "Finds entities by a key, or near a place.",
            keys=(_KEY, *(key for key in core.QUERY if key.name != "optional")),
            rules={"type": "object", "oneOf": [{"required": ["key"]}, {"required": ["point", "cell"]}]},
        ),
    ),
    hidden_columns=_hidden_columns,
)
