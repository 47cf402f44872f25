imports: [weather.yaml]

types:
  Window: {c_type: "void *", opaque: true}
  Function: {c_type: "const void *", opaque: true}
  Cache: {c_type: Cache, header: own_types.h, opaque: true}

components:
  Position: {fields: {x: f32, y: f32}}
  Health: {fields: {hp: i32}}

singletons:
  Session: {local: true, fields: {window: Window, first_code: Function, ship: entity, frames: i32, binds: i32}}
  Lookups: {fields: {cache: Cache}}

systems:
  Move: {parallel: true, write: Position}
  Heal: {write: Health}
