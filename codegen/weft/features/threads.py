"""Threads: parallel systems."""

from weft.features import shapes
from weft.features.descriptor import Feature, Key

_KEYS = (
    Key(
        "parallel",
        "It touches only what it declares, so it may be split over threads and overlap its neighbours.",
        shapes.boolean(),
    ),
    Key(
        "pure",
        "Parallel, with no effect but on the components that it writes, so it may run over holes too.",
        shapes.boolean(),
    ),
    Key(
        "lookup",
        "Indexes that it searches; and, if it is parallel, what it reads on other entities.",
        shapes.NAMES,
    ),
)

FEATURE = Feature(
    "threads",
    used=lambda schema: any(system.parallel for system in schema.systems),
    keys={"systems": _KEYS},
    runs=lambda system: system.parallel,
)
