"""Replication: what a server sends to its clients, and what they predict."""

from weft.features import shapes
from weft.features.descriptor import Feature, Key
from weft.model import Audience

AUDIENCES: dict[str, tuple[Audience, ...]] = {
    "components": ("all", "owner"),
    "relations": ("all", "owner"),
    "states": ("all", "owner"),
    "singletons": ("all",),
    "events": ("all", "owner", "server"),
}
_REPLICATE = {
    section: (Key("replicate", "Who is sent it, in a game with a server.", {"enum": [*audiences]}),)
    for section, audiences in AUDIENCES.items()
}
_PREDICT = Key("predict", "A client runs it too, at once, on what it owns.", shapes.boolean())

FEATURE = Feature(
    "replication", used=lambda schema: schema.network is not None, keys=_REPLICATE | {"systems": (_PREDICT,)}
)
