components:
  Name: {fields: {text: string(16)}}
  Tile: {fields: {x: i32, y: i32}}
  Solid:

entity_types:
  Thing: {components: [Name, Tile, Solid]}

indexes:
  ByName: {key: Name.text}
  OnTile: {key: [Tile.x, Tile.y], all: Solid}
