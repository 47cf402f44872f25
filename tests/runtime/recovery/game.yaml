components:
  Position: {fields: {x: f32}}
  Marked:
events:
  Ping: {fields: {number: i32}}
systems:
  Move: {write: Position}
  Mark: {parallel: true, read: Position}
  Hear: {event: Ping}
