"""UUIDs, which every entity has."""

from weft.features.descriptor import Feature, HiddenColumn

FEATURE = Feature(
    "uuids",
    hidden_columns=lambda _: [HiddenColumn("a UUID", "WeftUuid")],
    state=("snapshotter", "saver", "loader", "compactor"),
    in_every_save=True,
)
