prefix: game

tables:
  Layer: {fields: {width: i32, height: i32, tiles: {list: u16}, flips: {list: u8}}}

components:
  Position: {fields: {x: f32, y: f32}}
  Health: {fields: {points: i32}}

relations:
  Chases:
