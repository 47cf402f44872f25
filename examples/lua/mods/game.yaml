# The game that the mods in this folder are for.
types:
  Pad: {fields: {move: i8}}

network: {input: Pad, players: 2, rate: 60}

components:
  Name: {fields: {text: string(16)}}
  Health: {fields: {points: {type: i32, default: 10}}}

entity_types:
  Monster: {components: [Name, Health]}

relations:
  LedBy: {on_target_destroyed: destroy}

tables:
  Weapon: {fields: {damage: i32}}
