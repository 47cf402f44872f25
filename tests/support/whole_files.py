"""Packed scenes and saves in one piece. The tools write theirs in parts."""

from weft.saves.reader import sealed_parts
from weft.scenes.pack import pack_in_parts


def pack(schema_path, scene_path):
    parts, paths = pack_in_parts(schema_path, scene_path)
    return b"".join(parts), paths


def sealed(magic, version, body):
    return b"".join(sealed_parts(magic, version, len(body), [body]))
