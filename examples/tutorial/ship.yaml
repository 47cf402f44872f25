components:
  Position: {fields: {x: i32, y: i32}}
  Glyph: {fields: {symbol: char}}

singletons:
  Input: {fields: {key: char}}
  Round: {fields: {over: bool}}

entity_types:
  Ship:
    components:
      Position: {x: 5, y: 4}
      Glyph: {symbol: A}

families:
  Visible: {all: [Position, Glyph]}

systems:
  Steer: {all: Ship, write: Position, read: Input}
