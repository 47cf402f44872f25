"""Sessions: one game on several machines."""

from weft import limits
from weft.features import shapes
from weft.features.descriptor import Feature, Key

NETWORK_KEYS = (
    Key("input", "The type of what one player does in one frame.", shapes.defined("field_type")),
    Key("players", "The most players at once.", shapes.CAPACITY | {"maximum": limits.PLAYERS}),
    Key(
        "rate",
        f"Frames per second. The default is {limits.DEFAULT_TICK_RATE}.",
        shapes.number_or_name(limits.TICK_RATES),
    ),
    Key("view", "An index by place, with which a server finds what is near each client.", shapes.NAME),
)
NETWORK = Key(
    "network",
    "Turns on sessions, and declares the singleton Players and the component Owner.",
    shapes.defined("network"),
)

FEATURE = Feature("sessions", used=lambda schema: schema.network is not None)
