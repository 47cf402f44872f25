"""Relations with many targets."""

from weft import limits
from weft.features import core, shapes
from weft.features.descriptor import Feature, HiddenColumn, Key
from weft.model import Schema

_KEYS = (
    Key(
        "many", "A source may have any number of targets, and each link may have `fields`.", shapes.boolean()
    ),
    core.FIELDS,
    Key("max", "The most targets of one source.", shapes.CAPACITY | {"maximum": limits.ITEMS}),
    Key(
        "symmetric",
        "With `many`: a link has no direction, and both ends see it and its data.",
        shapes.boolean(),
    ),
)


def _hidden_columns(schema: Schema) -> list[HiddenColumn]:
    return [
        HiddenColumn(relation.column.name.declared, "WeftLinkList", tracked=True)
        for relation in schema.many_relations
        for _ in ("source", "target")
    ]


FEATURE = Feature(
    "links",
    used=lambda schema: bool(schema.many_relations),
    keys={"relations": _KEYS},
    column_kinds={"many": ""},
    hidden_columns=_hidden_columns,
)
