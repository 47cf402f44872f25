entity_types:
  Bullet:
    components:
      Position:
      Glyph: {symbol: "!"}

systems:
  Fire: {all: Ship, read: [Position, Input]}
  Fly: {all: Bullet, write: Position}
