"""Tables: constant rows with a text key, which fields refer to."""

from weft.features import core, shapes
from weft.features.descriptor import Feature, Key, Section

LIST_FIELD = (
    Key(
        "list",
        "It is a list of this type. A list of char is text.",
        {"anyOf": [shapes.defined("field_type"), shapes.defined("field")]},
    ),
    core.DOC,
    core.RENAMED_FROM,
)

FEATURE = Feature(
    "tables",
    used=lambda schema: bool(schema.tables),
    sections=(
        Section(
            "tables",
            "table",
            "Definitions, such as items and recipes. A scene file gives their rows.",
            "Constant rows with a text key. As the type of a field, its name is a reference to a row.",
            keys=(Key("fields", "", shapes.defined("row_fields")),),
        ),
    ),
)
