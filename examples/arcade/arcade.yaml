doc: A ship and its turrets against swarms. Lengths are in pixels, times in seconds.

constants:
  GridCell: {value: 32, doc: The side of one of the squares that make up the arena.}
  GridColumns: 75
  GridRows: 45
  MostEnemies: 8000

types:
  Vec2: {fields: {x: f32, y: f32}}
  Colour: {fields: {r: u8, g: u8, b: u8}}
  Shape: {enum: [ship, turret, mote, dart, brute, rift, bolt, spark, glow, ring]}
  Layer:
    doc: From the back to the front.
    enum: [floor, debris, swarm, giants, shots, hull, turrets]
  Resident:
    doc: An enemy in the grid.
    fields:
      enemy: entity
      position: Vec2
      radius: f32
      next: {type: u16, doc: "The next in its cell, counted from 1; 0 ends the list."}

components:
  Pose:
    fields:
      position: Vec2
      previous: {type: Vec2, doc: "The position a step ago, for drawing between steps."}
      facing: {type: Vec2, default: [1, 0]}
  Motion: {fields: {velocity: Vec2, drag: f32}}
  Look: {fields: {shape: Shape, layer: Layer, colour: Colour, radius: f32}}
  Life:
    doc: It fades, and is gone at the end of its span.
    fields: {age: f32, span: f32}
  Health:
    fields:
      points: i32
      flash: {type: f32, doc: Time left to show a hit.}
  Hunter:
    fields:
      speed: f32
      swirl: {type: f32, doc: How much it circles rather than dives.}
      bounty: u32
  Orbit: {fields: {direction: Vec2}}
  Gun: {fields: {reload: f32, wait: f32, colour: Colour}}
  Piercing: {fields: {hits_left: i32}}
  Brood:
    doc: The enemies that are yet to come out of a rift.
    fields: {left: u32, darts: bool, swirl: f32}

singletons:
  Run:
    doc: One game, from the first wave to the ship's end.
    fields:
      dice: {type: u64, doc: The state of the random numbers.}
      step: u32
      score: u32
      wave: u32
      wave_wait: f32
      charge: {type: f32, doc: The nova is ready at 1.}
      shake: f32
      lure: {type: Vec2, doc: Where the ship was last seen.}
  Controls:
    local: true
    fields: {thrust: Vec2, nova: bool, autopilot: bool}
  Grid:
    doc: The enemies by place. Each step builds it anew, so it need not be saved.
    local: true
    fields:
      cells: u16[GridRows][GridColumns]
      residents: Resident[MostEnemies]
      count: u16
  Camera:
    local: true
    fields: {centre: Vec2}

entity_types:
  Ship:
    components:
      Pose:
      Motion: {drag: 5}
      Look: {shape: ship, layer: hull, colour: [235, 250, 255], radius: 18}
      Health: {points: 100}
      Gun: {reload: 0.06, colour: [160, 235, 255]}
  Turret:
    components:
      Pose:
      Orbit:
      Look: {shape: turret, layer: turrets, colour: [255, 225, 110], radius: 11}
      Gun: {reload: 0.07, colour: [255, 215, 100]}
  Bullet:
    components:
      Pose:
      Motion:
      Look: {shape: bolt, layer: shots, radius: 9}
      Life: {span: 0.7}
      Piercing: {hits_left: 2}
  Nova:
    components:
      Pose:
      Look: {shape: ring, layer: shots, colour: [130, 200, 255]}
      Life: {span: 0.55}
  Rift:
    components:
      Pose:
      Look: {shape: rift, layer: floor, colour: [170, 110, 255], radius: 44}
      Brood:
  Enemy:
    components: [Pose, Motion, Look, Health, Hunter]
  Particle:
    components:
      Pose:
      Motion: {drag: 4}
      Look: {shape: spark, layer: debris, radius: 5}
      Life: {span: 0.5}

relations:
  MountedOn: {on_target_destroyed: destroy}
  AimedAt: {on_target_destroyed: unlink}

events:
  Hit: {fields: {victim: entity, damage: i32}}
  Stamp:
    doc: One shape to put on the screen. The Draw phase sends them from the back to the front.
    local: true
    fields: {look: Look, position: Vec2, facing: Vec2, opacity: f32}

phases:
  Simulate: {rate: 60, max_steps: 4}
  Draw: {manual: true}

systems:
  # waves.c
  Waves: {phase: Simulate, write: Run}
  Hatch: {phase: Simulate, write: [Brood, Pose, Run]}
  # grid.c
  ClearGrid: {phase: Simulate, write: Grid}
  FillGrid: {phase: Simulate, all: Enemy, read: [Pose, Look], write: Grid}
  # autopilot.c, ship.c
  Autopilot: {phase: Simulate, all: Ship, read: Pose, write: Controls}
  Steer: {phase: Simulate, all: Ship, write: [Pose, Motion, Controls, Run]}
  # enemies.c, motion.c
  Swarm: {phase: Simulate, parallel: true, write: [Pose, Motion], read: [Hunter, Look, Grid, Run]}
  Move: {phase: Simulate, parallel: true, write: [Pose, Motion]}
  Age: {phase: Simulate, parallel: true, write: Life}
  Recover: {phase: Simulate, parallel: true, write: Health}
  # turrets.c
  Carry: {phase: Simulate, all: MountedOn, write: [Pose, Orbit]}
  Aim: {phase: Simulate, all: Turret, optional: AimedAt, read: Grid, write: [Pose, Run]}
  # combat.c
  Fire: {phase: Simulate, read: Pose, write: [Gun, Run]}
  Strike: {phase: Simulate, parallel: true, read: [Pose, Grid], write: Piercing}
  Ram: {phase: Simulate, all: Ship, read: [Pose, Look, Grid]}
  Blast: {phase: Simulate, all: Nova, read: [Pose, Life], write: Look}
  Damage: {phase: Simulate, event: Hit, write: Run}
  # draw.c
  Follow: {phase: Draw, read: Run, write: Camera}
  Paint: {phase: Draw, read: [Pose, Look, Life, Health, Camera], optional: [Life, Health], order_by: Look.layer}
