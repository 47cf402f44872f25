"""Reads saves, as docs/reference/save-format.md specifies them."""
