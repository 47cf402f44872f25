components:
  Layer: {fields: {number: i32}}
  Hidden:
entity_types:
  Rock: {components: Layer}
  Ship: {components: Layer}
relations:
  ChildOf: {on_target_destroyed: destroy}
events:
  Hit: {fields: {damage: i32}}
phases:
  Step: {rate: 10}
systems:
  Draw: {read: Layer, order_by: Layer.number}
  Raise: {write: Layer, parallel: true}
  Hurt: {event: Hit}
