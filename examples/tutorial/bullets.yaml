entity_types:
  Bullet:
    components:
      Position:
      Glyph: {symbol: "!"}

systems:
  Fire: {all: Ship, read: [Position, Input]}
  Fly: {all: Bullet, write: Position, pure: true}
  Leave: {all: Bullet, read: Position}
