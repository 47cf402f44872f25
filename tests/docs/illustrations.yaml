# Declarations that the manual makes up to explain how C names are formed.
prefix: game
types:
  Vec2: {fields: {x: f32, y: f32}}
components:
  HitBox: {fields: {size: f32}}
  AIState: {fields: {goal: entity}}
  Transform2D: {fields: {angle: f32}}
  HitDefer:
  X: {fields: {value: i32}}
