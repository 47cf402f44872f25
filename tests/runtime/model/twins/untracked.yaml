# tracked.yaml is the same with the key.
imports: [rules.yaml]
capacity: 6000

components:
  Position: {fields: {x: f32, y: f32}}
  Health: {hooks: [attach], fields: {points: i32, dazed: bool, foe: entity}}
  Pose: {fields: {height: u32}}
  Path: {list: entity}
  Large: {fields: {filler: "u8[4200]"}}
  Marker: {local: true, fields: {on: entity}}

singletons:
  Score: {fields: {sum: u32, leader: entity}}
  Tiles: {list: u16}
