"""GAME_MAIN. The module keeps nothing in a world, so it has no table."""

from weft.features.descriptor import Feature

FEATURE = Feature("program")
