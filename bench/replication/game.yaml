doc: What the scenes replicate. Each step is a power of two, so that the other encoders have the very same precision.

network: {input: u8, players: 64, view: Near}

types:
  Gait: {enum: [standing, walking]}
  Vec2: {fields: {x: f32, y: f32}}

components:
  # In metres and radians.
  Position: {replicate: all, tracked: true, fields: {x: {type: f32, step: 0.0078125}, y: {type: f32, step: 0.0078125}}}
  Heading: {replicate: all, tracked: true, fields: {angle: {type: f32, step: 0.00390625}}}
  Person: {replicate: all, tracked: true, fields: {gait: Gait, outfit: u8}}
  # What the arcade draws, in pixels and seconds.
  Pose:
    replicate: all
    fields: {position: {type: Vec2, step: 0.125}, facing: {type: Vec2, step: 0.0078125}}
  Look:
    replicate: all
    fields: {shape: u8, layer: u8, colour: "u8[3]", radius: {type: f32, step: 0.125}}
  Life:
    replicate: all
    fields: {age: {type: f32, step: 0.0078125}, span: {type: f32, step: 0.0078125}}
  Health:
    replicate: all
    fields: {points: i32, flash: {type: f32, step: 0.0078125}}

indexes:
  Near: {point: [Position.x, Position.y], cell: 32}
