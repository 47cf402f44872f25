doc: A fair, on a server. Lengths are in the map's pixels.
prefix: game

constants:
  Seats: 16
  BagSize: 12
  Sight: {value: 56, doc: How far a player sees.}
  Reach: {value: 14, doc: How near a chest must be.}

types:
  Pad: {fields: {x: i8, y: i8}}
  Sprite: {fields: {tile: u16, flips: u8, x: f32, y: f32}}
  Tile: {fields: {image: string(32), x: i32, y: i32, width: i32, height: i32}}

network: {input: Pad, players: Seats, rate: 60, view: Near}

tables:
  Item: {fields: {title: string(32), price: i32}}
  Layer: {fields: {order: i32, opacity: f32, sprites: {list: Sprite}}}
  Map: {fields: {width: i32, height: i32, layers: {list: Layer}, tiles: {list: Tile}}}

components:
  Position:
    replicate: all
    fields:
      x: {type: f32, step: 0.05, smooth: true}
      y: {type: f32, step: 0.05, smooth: true}
  Look: {replicate: all, fields: {tile: u16, flips: u8, order: i32}}
  Stock: {replicate: all, fields: {item: Item, count: i32}}
  Bag: {replicate: owner, list: Item, max: BagSize}

entity_types:
  Visitor: {components: [Position, Look, Owner, Bag]}
  Gate: {doc: Where visitors come in., components: [Position, Look]}

families:
  Visible: {all: [Position, Look]}
  ForSale: {all: [Position, Stock]}

indexes:
  Near: {all: Position, point: [Position.x, Position.y], cell: 32}

events:
  Take: {replicate: server, fields: {chest: entity}}

systems:
  Admit: {read: Players}
  Walk: {predict: true, write: [Position, Look], read: [Owner, Players]}
  Hand: {event: Take}
