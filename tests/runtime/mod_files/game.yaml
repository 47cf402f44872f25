types:
  Faction: {enum: {neutral: {value: 3}, wild: {value: 0}}}
  Pad: {fields: {move: i8}}

network: {input: Pad, players: 2, rate: 60}

components:
  Position: {fields: {x: f32, y: f32}}
  Armed: {fields: {weapon: Weapon}}

entity_types:
  Monster: {components: [Position]}

tables:
  Weapon: {fields: {damage: i32}}
