components:
  Place: {fields: {x: i32, y: i32}}
  Bag: {list: i32}
  Hunts: {fields: {foe: entity}}
  Glow: {timed: true, fields: {power: i32}}
  Picked: {local: true}
states:
  Job: [Fishing, Sailing]
singletons:
  Log: {list: i32}
relations:
  Aboard: {on_target_destroyed: destroy}
  Chases:
  Owes: {many: true, fields: {coins: i32}}
  Pals: {many: true, symmetric: true}
events:
  Bite: {timed: true, fields: {who: entity}}
entity_types:
  Fish: {components: [Place]}
indexes:
  ByFoe: {key: Hunts.foe}
  Near: {point: [Place.x, Place.y], cell: 4}
systems:
  Swim: {pure: true, write: Place, all: Sailing}
  Nibble: {event: Bite}
  Meddle: {lookup: Near}
