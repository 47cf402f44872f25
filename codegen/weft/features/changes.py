"""Changes: `changed` on a system."""

from weft.features import shapes
from weft.features.descriptor import Feature, HiddenColumn, Key
from weft.model import Schema

_CHANGED = Key(
    "changed",
    "Visit only the entities that are new to this system, or in which one of these has changed: "
    "components, or relations with one target.",
    shapes.NAMES,
)


def _hidden_columns(schema: Schema) -> list[HiddenColumn]:
    return [
        HiddenColumn(
            f"what {system.name.declared} has seen of {column.name.declared}",
            column.name.type if column.value else "WeftEntity",
            column,
            reflected=f"{column.name.type}_type" if column.value else "weft_target_type",
            local=system.local,
            tracked=column.is_stamped,
        )
        for system in schema.systems
        for column in system.changed
    ]


FEATURE = Feature(
    "changes",
    used=lambda schema: any(system.changed for system in schema.systems),
    keys={"systems": (_CHANGED,)},
    hidden_columns=_hidden_columns,
)
