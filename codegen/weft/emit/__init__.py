"""Prints a model as C, and the features' keys as a JSON Schema."""
