types:
  Faction: {enum: {neutral: {value: 3}, wild: {value: 0}}}

components:
  Position: {fields: {x: f32, y: f32}}

entity_types:
  Monster: {components: [Position]}

tables:
  Weapon: {fields: {damage: i32}}
