doc: A small arena game.

types:
  Faction: {enum: [neutral, player, {hostile: {renamed_from: enemy}}]}
  Vec2: {fields: {x: f32, y: f32}}

components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Health:
    doc: An entity dies when this reaches zero.
    fields:
      shielded: bool
      points: {type: i32, default: 100, renamed_from: hp}
      regenerates: {type: bool, default: true}
  Sprite:
    fields:
      name: {type: string(16), default: crate}
      tint: {type: "u8[4]", default: [255, 255, 255, 255]}
      scale: {type: Vec2, default: {x: 1, y: 1}}
      faction: {type: Faction, default: neutral}
      layer: i32
  Frozen:

singletons:
  Score: {fields: {points: u64}}

groups: [Enemies]

entity_types:
  Drone:
    components:
      Position:
      Velocity: {y: -40}
      Sprite: {name: drone, faction: hostile}
    groups: Enemies
    args: {wave: i32}
    callbacks: [create]

relations:
  ChildOf: {on_target_destroyed: destroy}

events:
  Hit: {fields: {target: entity, damage: i32}}

families:
  Movers: {all: [Position, Velocity], none: Frozen}

phases:
  Simulate: {rate: 60}
  Draw: {manual: true}

systems:
  Movement: {phase: Simulate, priority: 10, parallel: true, family: Movers, write: Position, read: Velocity}
  Healing: {phase: Simulate, priority: 10, parallel: true, interval: 0.5, write: Health}
  Chase: {phase: Simulate, parallel: true, all: Enemies, write: Velocity, lookup: Position}
  Scoring: {phase: Simulate, event: Hit, write: Score}
  Render: {phase: Draw, read: [Sprite, Position], order_by: [Sprite.layer, -Position.y]}

retired: [Mana, Health.armor]
