components:
  Tile: {fields: {x: i32, y: i32}}
  Look: {fields: {symbol: char}}
  Name: {list: char}
  Health: {fields: {points: {type: i32, default: 2}}}
  Attack: {fields: {damage: {type: i32, default: 1}}}
  Loot: {fields: {prefab: {type: string(16), doc: What it leaves behind.}}}
  Lock: {fields: {key: entity}}
  Stairs: {fields: {scene: string(32)}}
  Portable:
  Player:

singletons:
  Map: {list: string(24)}
  Level: {fields: {title: string(24), start: Tile}}

relations:
  Inside: {on_target_destroyed: destroy}

entity_types:
  Fighter: {components: [Tile, Look, Name, Health, Attack]}
  Item: {components: [Look, Name, Portable]}

indexes:
  OnTile: {key: [Tile.x, Tile.y]}

families:
  Scenery: {all: Tile, none: Player}
