"""What a map adds to its scene."""

from __future__ import annotations

from weft.diagnostics import Report
from weft.load import CheckedSchema
from weft.maps import ldtk, tiled
from weft.maps.entities import Entities
from weft.maps.files import MapFiles
from weft.maps.items import fail
from weft.maps.level import Layer, Level
from weft.maps.settings import Settings, SettingsReader
from weft.maps.values import Writer, text
from weft.model import Table
from weft.scenes.names import Names
from weft.syntax.nodes import Node, Text
from weft.wording import quote

_Rows = list[tuple[Table, list[tuple[Text, Node]]]]


class ImportedMap:
    def __init__(self, node: Node, checked: CheckedSchema, names: Names) -> None:
        """`node` is the scene's `map`."""
        settings = SettingsReader(checked, names).read(node)
        files = MapFiles(node.location.source.path)
        level = _read_level(files, settings)
        self.paths = files.paths  # of every file read
        self.entities = Entities(checked, names, settings, level, files)
        self.rows = _rows(level, settings, self.entities.writer, checked.scope.report)


def _read_level(files: MapFiles, settings: Settings) -> Level:
    name, at = settings.file.value, settings.file.location
    root = files.open(name, at, lambda item: ldtk.shrink(tiled.shrink(item)))
    if "jsonVersion" in root or "defs" in root:
        if settings.projects:
            fail(settings.projects[0].location, "'project' is for maps of Tiled's")
        return ldtk.LdtkReader(root, files, settings).read()
    if "layerInstances" in root:
        fail(at, f"{quote(name)} is one level's file", "name the .ldtk project, and the level with 'level'")
    if root.get("type", "map") != "map" or "tilewidth" not in root:
        fail(at, f"{quote(name)} is neither a map of Tiled's nor a project of LDtk's")
    if settings.level:
        fail(settings.level.location, "'level' is for projects of LDtk's")
    return tiled.TiledReader(root, files, settings).read()


def _rows(level: Level, settings: Settings, writer: Writer, report: Report) -> _Rows:
    rows: _Rows = []
    keys: list[str] = []
    if table := settings.layers:
        declared = {field.name for field in table.value.fields}
        layers = [each for each in level.layers if "image" in declared or "image" not in each.facts.built_in]
        keys = [settings.prefix + layer.name for layer in layers]
        for layer in layers:
            _check_first_cell(layer, table, declared, report)
        pairs = zip(keys, layers, strict=True)
        rows.append(
            (
                table,
                [(text(facts.location, key), writer.facts(facts, table.value)) for key, (_, facts) in pairs],
            )
        )
    if table := settings.info:
        level.facts.built_in["layers"] = keys
        rows.append(
            (table, [(text(level.facts.location, level.name), writer.facts(level.facts, table.value))])
        )
    return rows


def _check_first_cell(layer: Layer, table: Table, declared: set[str], report: Report) -> None:
    """Without it, the tiles of an infinite map would not lie where its objects do."""
    for name, side in (("first_column", "left of"), ("first_row", "above")):
        if layer.facts.built_in.get(name) and "tiles" in declared and name not in declared:
            message = f"the map has cells {side} 0, 0, and '{table.value.name.declared}' cannot say so"
            report.error(layer.facts.location, message, f"give the table the field '{name}: i32'")
