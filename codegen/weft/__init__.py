"""Weft: generates a typed entity component system for C from a YAML schema."""

__version__ = "1.2.0"
