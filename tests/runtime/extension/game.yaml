# It has no relation, event, list or local component, and more families than columns.
capacity: 300

tables:
  Item: {fields: {price: i32}}

components:
  Position: {renamed_from: Place, fields: {x: i32}}
  Still:

singletons:
  Turn: {fields: {number: u32}}

families:
  A: {all: [Position, Still]}
  B: {all: Position, none: Still}
  C: {any: [Position, Still]}
  D: {all: Still, none: Position}
  E: {none: [Position, Still]}

retired: [Mana]
