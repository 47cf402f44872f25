types:
  Layer: {enum: [ground, actors, sky]}

components:
  Position: {fields: {y: f32}}
  Velocity: {fields: {y: f32}}
  Sprite: {fields: {layer: Layer, name: string(16)}}
  Hidden:

systems:
  Walk: {write: Position, read: Velocity}
  Draw: {read: Sprite, none: Hidden, order_by: [Sprite.layer, -Position.y]}
