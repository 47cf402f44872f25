types:
  Faction: {enum: {neutral: {value: 3}, wild: {value: 0}}}

components:
  Position: {fields: {x: f32, y: f32}}

singletons:
  Terrain: {fields: {heights: "u8[100000]"}} # more than a mod's may take

entity_types:
  Monster: {components: [Position]}

tables:
  Weapon: {fields: {damage: i32}}
