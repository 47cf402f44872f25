components:
  Name: {fields: {text: string(16)}}
  Health: {fields: {points: {type: i32, default: 10}}}
  Troll:

entity_types:
  Monster: {components: [Name, Health]}

events:
  Hit: {fields: {victim: entity, damage: i32}}

relations:
  CarriedBy: {on_target_destroyed: destroy}

systems:
  Attack: {}
  Damage: {event: Hit}
