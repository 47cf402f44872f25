prefabs:
  Raider: {type: Alien, components: {Glyph: {symbol: V}}}

entities:
  ship: {type: Ship}
  left: {prefab: Raider, components: {Position: {x: 1}}}
  right: {prefab: Raider, components: {Position: {x: 8}}}

singletons:
  Input: {key: w}
  Wave: {waiting: 1}
