# It has one of each kind already, is tracked, and has threads.
prefix: busy

tables:
  Item: {fields: {price: i32}}

components:
  Position: {tracked: true, fields: {x: i32}}
  Still:
  Path: {list: i32}

singletons:
  Turn: {fields: {number: u32}}

events:
  Bump: {fields: {force: i32}}

relations:
  ChildOf:
  Likes: {many: true}

systems:
  Drift: {write: Position, read: Turn, parallel: true}
  Count: {event: Bump, write: Turn}
