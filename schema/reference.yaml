# yaml-language-server: $schema=weft.schema.json
# Every feature of a schema, once. Its output is in generated/.
doc: A small shooter.
prefix: game
imports: [reference_types.yaml]
capacity: MostEntities

constants:
  MostEntities: 10000
  MostEscorts: {value: 4, doc: The drones that guard one boss.}
  Gravity: 9.81

components:
  Position:
    doc: Where it is, in metres.
    fields: {x: f32, y: f32}
  Velocity:
    align: 16
    fields: {x: f32, y: f32}
  Health:
    renamed_from: Life
    fields:
      hp: {type: i32, default: 100, renamed_from: points}
      flash: {type: f32, transient: true, doc: Seconds left of the hit flash.}
      faction: {type: Faction, default: neutral}
  Sprite:
    hooks: [attach, detach]
    fields:
      name: {type: string(32), default: missing}
      layer: i8
      tint: Colour
      texture: Texture
  Boss:
    capacity: 4
    fields:
      escorts: entity[MostEscorts]
      vacancies: {type: u8, default: MostEscorts}
      lair: Position
      shares: Quotient
  Frozen: {timed: Simulate}
  Callsign: {fields: {text: string(16), wing: u8}}
  Selected: {local: true}
  Pooled: {disables: true}
  Path: {list: Position, max: 16}
  Title: {list: char}
  Pilot:
    fields:
      skills: {type: "u8[Skill]", default: {aim: 3}}
      abilities: {type: Ability, default: [dash]}
      rank: Rank
  Armed: {fields: {weapon: Weapon}}

tables:
  Weapon:
    doc: What a ship can be armed with.
    fields: {damage: i32, fires: prefab, upgrade: Weapon, spread: {list: f32}}

states:
  Activity: [Idle, Working]

singletons:
  Score: {fields: {points: u64}}
  Tiles: {list: u16, tracked: true}
  Camera: {local: true, tracked: true, fields: {zoom: {type: f32, default: 1}}}

groups: [Enemies]

entity_types:
  Bullet:
    doc: Flies straight until it hits.
    components:
      Position:
      Velocity: {y: 40}
      Sprite: {name: bullet}
    args: {owner: entity}
    callbacks: [create, update, destroy, restore]
    phase: Simulate
  Drone:
    components: [Position, Velocity, Health]
    groups: [Enemies]

families:
  Targets:
    doc: What a bullet can hit.
    all: [Position]
    any: [Health, Boss]
    none: [Frozen]
    optional: [Sprite]
  Mounted: {doc: What rides on something with health., via: {ChildOf: {up: true, read: Health}}}

indexes:
  ByCallsign: {key: [Callsign.text, Callsign.wing]}
  Near: {doc: Enemies by where they are., point: [Position.x, Position.y], cell: 32, all: Enemies}

phases:
  Simulate: {rate: 60, max_steps: 4}
  Draw: {manual: true, local: true}

events:
  Hit: {timed: Simulate, fields: {victim: entity, damage: i32}}
  Sound: {local: true, fields: {id: u16}}

relations:
  ChildOf: {on_target_destroyed: destroy}
  Chasing:
  Likes: {many: true, fields: {amount: i32}}
  Reserves: {max_sources: 1}

systems:
  Chase: {phase: Simulate, priority: 20, parallel: true, write: Velocity, all: Chasing, lookup: [Position, Near, Weapon]}
  Movement: {phase: Simulate, priority: 10, pure: true, write: Position, read: Velocity, none: Frozen}
  Follow: {phase: Simulate, write: Position, all: ChildOf, order_by: ChildOf}
  Damage: {phase: Simulate, event: Hit, write: Score}
  Heal: {phase: Simulate, interval: 0.5, family: Targets, write: Health, optional: Health}
  Flinch: {phase: Simulate, write: Sprite, changed: Health}
  Cheat: {phase: Simulate, enabled: false, write: Score}
  Render: {phase: Draw, read: [Position, Sprite, Camera], order_by: [Sprite.layer, -Position.y], hooks: [begin, end]}

network: {input: Colour, players: 4, rate: 60}

retired: [Mana, Health.armor]
