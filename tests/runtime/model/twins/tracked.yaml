# untracked.yaml is the same without the key.
imports: [rules.yaml]
capacity: 6000

components:
  Position: {tracked: true, fields: {x: f32, y: f32}}
  Health: {tracked: true, hooks: [attach], fields: {points: i32, dazed: bool, foe: entity}}
  Pose: {tracked: true, fields: {height: u32}}
  Path: {tracked: true, list: entity}
  Large: {tracked: true, fields: {filler: "u8[4200]"}}
  Marker: {tracked: true, local: true, fields: {on: entity}}

singletons:
  Score: {tracked: true, fields: {sum: u32, leader: entity}}
  Tiles: {tracked: true, list: u16}
