components:
  Rage: {fields: {fury: {type: f32, default: 1, renamed_from: level}, foe: entity, weapon: Weapon}}

events:
  Roar: {fields: {by: entity}}

relations:
  Fears: {many: true, fields: {roars: u32}}
