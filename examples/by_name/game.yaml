components:
  Position: {fields: {x: i32, y: i32}}
  Mob:
    hooks: [attach]
    fields: {self: entity, name: string(16)}
  Health: {fields: {hp: i32}}
