"""UUIDs, which every entity has."""

from weft.features.descriptor import Feature, HiddenColumn

FEATURE = Feature(
    "uuids",
    hidden_columns=lambda _: [HiddenColumn("a UUID", "WeftUuid", tracked=True)],
)
