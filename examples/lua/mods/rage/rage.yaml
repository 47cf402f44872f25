components:
  Rage: {fields: {level: {type: i32, default: 1}, foe: entity, weapon: Weapon}}

events:
  Roar: {fields: {by: entity}}

relations:
  Fears: {many: true, fields: {roars: u32}}
