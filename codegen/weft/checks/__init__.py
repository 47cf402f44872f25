"""Checks a schema's nodes, section by section, and builds the model from them."""
