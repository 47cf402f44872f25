# yaml-language-server: $schema=weft.schema.json
components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}

singletons:
  Session: {fields: {ship: entity, frames: i32}}

systems:
  Movement: {write: [Position], read: [Velocity]}
