capacity: 5000

components:
  Health: {tracked: true, fields: {points: i32}}
  Path: {tracked: true, list: i32, max: 4}
  Hurt:

singletons:
  Score: {tracked: true, fields: {points: i32, leader: entity}}
  Tiles: {tracked: true, list: u16, max: 16}

entity_types:
  Tree: {components: Health}

phases:
  Play:
  Draw: {manual: true, local: true}

systems:
  Notice: {phase: Play, changed: Health}
  Heal: {phase: Play, enabled: false, write: Health, all: Hurt}
  Cheat: {phase: Draw, parallel: true}
