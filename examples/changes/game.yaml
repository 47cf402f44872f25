components:
  Health: {fields: {points: {type: i32, default: 10}}}
  Sprite: {fields: {flash: f32}}

entity_types:
  Unit: {components: [Health, Sprite]}

systems:
  Flinch: {write: Sprite, changed: [Health]}
