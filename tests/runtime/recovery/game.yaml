components:
  Position: {fields: {x: f32}}
  Marked:
  Hinge: {hooks: [attach], fields: {angle: f32}}
  Lock: {hooks: [attach], fields: {code: i32}}
entity_types:
  Door: {components: [Hinge, Lock], callbacks: [restore]}
events:
  Ping: {fields: {number: i32}}
systems:
  Move: {write: Position}
  Mark: {parallel: true, read: Position}
  Hear: {event: Ping}
