"""The keys of a scene's `map`, each with its help for editors."""

MAP = {
    "file": "A map of Tiled's (.tmx or .tmj) or a project of LDtk's (.ldtk), relative to this file.",
    "level": "LDtk: the level to take, as 'Level' or 'World/Level'.",
    "project": "Tiled: the .tiled-project or objecttypes.xml with the classes' defaults, if not the nearest.",
    "objects": "Where an object's position, size and so on go.",
    "properties": "Where each property goes: a field, component, state, relation or arg.",
    "default_class": "The prefab or entity type of an object that has no class.",
    "ignore": "The classes, layers and properties to leave out.",
    "layers": "The table that gets a row for each layer of tiles, and each image layer.",
    "prefix": "Text to put before each layer's name in its key, so that several maps can be loaded at once.",
    "info": "The table that gets a row for the map as a whole, with its layers and tilesets.",
}
OBJECT = {
    "x": "Its centre, in pixels.",
    "y": "Its centre, in pixels, downwards.",
    "width": "In pixels, before rotation.",
    "height": "In pixels, before rotation.",
    "rotation": "In degrees, clockwise.",
    "name": "Its name in Tiled, or its identifier in LDtk.",
    "tile": "The id of its tile.",
    "flips": "Of its tile: 1 is horizontal, and 2 vertical.",
    "points": "Of a polygon or polyline, from its centre.",
    "shape": "rectangle, ellipse, capsule, point, polygon, polyline, text or tile.",
    "text": "Of a text object.",
    "order": "Of its layer among all layers, from 0 at the bottom.",
    "opacity": "From 0 to 1, with its layer's.",
    "visible": "Whether it and its layer are shown.",
}
