singletons:
  Wave: {fields: {waiting: {type: i32, default: 3}}}

entity_types:
  Alien:
    components:
      Position:
      Glyph: {symbol: W}

systems:
  Descend: {all: Alien, write: [Position, Round], interval: 3}
  Invade: {write: Wave, interval: 4}
