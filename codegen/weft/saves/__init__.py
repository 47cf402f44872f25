"""Reads saves, as docs/save-format.md specifies them."""
