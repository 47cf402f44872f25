capacity: 1000

types:
  Aim: {fields: {strength: u8, at: entity}}

components:
  Number: {fields: {n: u32}}
  Friends: {fields: {best: entity, aims: "Aim[2]", glimpsed: {type: entity, transient: true}}}
  Sprite: {hooks: [attach, detach], fields: {id: u32}}
  Crown: {capacity: 3, fields: {gems: u8}}
  Asleep:

singletons:
  Player: {fields: {entity: entity}}
  Camera: {local: true, fields: {follows: entity}}

events:
  Hit: {fields: {victim: entity}}

relations:
  ChildOf:

entity_types:
  Tree: {components: [Number]}
  Wolf: {components: [Number, Friends]}

systems:
  Count: {read: Number, order_by: Number.n}
