"""Reads YAML files into nodes that know their place, and nodes into plain values."""
