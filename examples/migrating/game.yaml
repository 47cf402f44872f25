components:
  Position: {fields: {x: f32, y: f32}}
  Health: {fields: {points: {type: i32, default: 10}, armour: {type: i32, default: 2}}}
  Burning:

families:
  Alight: {all: [Health, Burning]}

systems:
  Burn: {write: Health, all: Burning}
