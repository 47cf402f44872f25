"""One module for each command of `weft`."""
