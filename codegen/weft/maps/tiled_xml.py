"""Reads Tiled's XML into the shape of its JSON, so that one reader serves both."""

from __future__ import annotations

from typing import Any
from xml.parsers import expat

from weft import limits
from weft.diagnostics import Location
from weft.maps.items import Item, MapSource, fail

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
# The list in which an element's parent holds it.
_LISTS = {
    **dict.fromkeys(_LAYERS, "layers"),
    "tileset": "tilesets",
    "object": "objects",
    "objecttype": "objecttypes",
    "property": "properties",
    "item": "items",
    "tile": "tiles",
    "frame": "animation",
    "chunk": "chunks",
}
_HAVE_TEXT = ("data", "chunk", "property", "item", "text")
_PART = 1 << 20


def read_xml(source: MapSource) -> Item:
    parser = expat.ParserCreate()
    parser.buffer_text, parser.buffer_size = True, _PART
    unclosed: list[tuple[str, Item, list[str]]] = []
    roots: list[Item] = []

    def here(width: int = 1) -> Location:
        return Location(source, parser.CurrentLineNumber - 1, parser.CurrentColumnNumber, width)

    def start(tag: str, attributes: dict[str, str]) -> None:
        item = Item(attributes)
        item.location = here(1 + len(tag))
        if len(unclosed) == limits.MAP_NESTING:
            fail(item.location, f"the file is nested more than {limits.MAP_NESTING} deep")
        unclosed.append((tag, item, []))

    def end(_: str) -> None:
        tag, item, texts = unclosed.pop()
        if unclosed:
            _attach(tag, item, "".join(texts) if tag in _HAVE_TEXT else "", *unclosed[-1][:2])
        else:
            item["type"] = tag
            roots.append(item)

    def doctype(_name: str, _system: Any, _public: Any, has_declarations: int) -> None:
        if has_declarations:
            fail(here(), "a map's XML cannot declare entities or anything else", "remove the DOCTYPE")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: unclosed[-1][2].append(text)
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(source.text, True)
    except expat.ExpatError as error:
        location = Location(source, error.lineno - 1, error.offset)
        fail(location, f"this is not valid XML: {expat.errors.messages[error.code]}")
    return roots[0]


def _attach(tag: str, item: Item, text: str, parent_tag: str, parent: Item) -> None:
    if tag in ("data", "chunk"):
        item["data"] = item.pop("tiles", text)
    if tag in _LAYERS:
        item["type"] = _LAYERS[tag]
    if tag in ("property", "item") and "value" not in item:
        item["value"] = item.get("default", text)

    if parent_tag == "template":
        parent[tag] = item
    elif tag in _LISTS:
        if not isinstance(siblings := parent.setdefault(_LISTS[tag], []), list):
            parent.refuse(_LISTS[tag], "left out")
        siblings.append(item)
    elif tag in ("properties", "animation"):
        parent[tag] = item.get(tag)
    elif tag == "data":
        parent.update({"encoding": "xml"} | item)
    elif tag == "image":
        names = {
            "source": "image",
            "width": "imagewidth",
            "height": "imageheight",
            "trans": "transparentcolor",
        }
        parent.update({name: item[key] for key, name in names.items() if key in item})
    elif tag in ("polygon", "polyline"):
        parent[tag] = [_point(pair, item) for pair in item.text("points").split()]
    elif tag in ("ellipse", "capsule", "point"):
        parent[tag] = True
    elif tag in ("text", "tileoffset"):
        item["text"], parent[tag] = text, item


def _point(pair: str, polygon: Item) -> Item:
    point = Item(zip("xy", pair.partition(",")[::2], strict=True))
    point.location = polygon.location
    return point
