doc: A ship and its turrets against swarms. Lengths are in pixels, times in seconds.

imports: [player/session.yaml]

constants:
  FullHull: 100
  Noises: 4
  LargestEnemy: {value: 16, doc: No enemy may have a greater radius.}

types:
  Vec2: {fields: {x: f32, y: f32}}
  Colour: {fields: {r: u8, g: u8, b: u8}}
  Shape: {enum: [ship, turret, mote, dart, brute, rift, bolt, spark, glow, ring]}
  Layer:
    doc: From the back to the front.
    enum: [floor, debris, swarm, giants, shots, hull, turrets]
  Pad:
    doc: What a player does in one step.
    fields: {x: i8, y: i8, nova: bool, autopilot: bool}
  Noise: {enum: [nova, hull, giant, wave]}
  Scene: {c_type: "struct WeftScene *", opaque: true}

network: {input: Pad, players: 2, rate: 60}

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
  Orbit:
    doc: It circles what it is mounted on. The angle is in degrees, and the speed in degrees a second.
    fields: {radius: f32, angle: f32, speed: f32}
  Helm:
    doc: What the ship is told to do, by its player or the autopilot.
    fields: {thrust: Vec2, nova: bool}
  Gun: {fields: {reload: f32, wait: f32, colour: Colour}}
  Piercing: {fields: {hits_left: i32}}
  Brood:
    doc: The prefabs that come out of a rift. Now and then a leader takes the place of an enemy.
    fields: {enemy: string(16), leader: string(16), leader_every: u32, hatched: u32}
  Plan:
    doc: How a wave goes. It ends after its seconds, or when it is beaten.
    fields:
      per_rift: {type: u32, doc: The enemies that come out of each rift.}
      per_step: {type: u32, default: 1, doc: How many of them come out at once.}
      swirl: f32
      seconds: f32
      next: {type: string(16), doc: The prefab of the wave that follows.}

singletons:
  Run:
    doc: One game, from the first wave to the ship's end.
    fields:
      dice: {type: u64, doc: The state of the random numbers.}
      step: u32
      score: u32
      wave: u32
      charge: {type: f32, doc: The nova is ready at 1.}
      shake: f32
      lure: {type: Vec2, doc: Where the ship was last seen.}
      second_lure: {type: Vec2, doc: "Where the second ship is, or else the same."}
  Controls:
    doc: The player at this machine.
    local: true
    fields: {pad: Pad, player: u32}
  Speaker:
    doc: How often each noise has been made.
    local: true
    fields: {counts: "u32[Noises]"}
  Content:
    local: true
    fields: {scene: Scene}
  Camera:
    local: true
    fields: {centre: Vec2, ship: entity}

entity_types:
  # The files in scenes/ give these their values.
  Ship: {components: [Pose, Motion, Look, Health, Gun, Helm, Owner]}
  Turret: {components: [Pose, Orbit, Look, Gun]}
  Enemy: {components: [Pose, Motion, Look, Health, Hunter]}
  Rift: {components: [Pose, Orbit, Look, Brood]}
  Wave: {components: [Pose, Plan]}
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
  Particle:
    components:
      Pose:
      Motion: {drag: 4}
      Look: {shape: spark, layer: debris, radius: 5}
      Life: {span: 0.5}

indexes:
  Near: {all: [Enemy, Look], point: [Pose.position.x, Pose.position.y], cell: 24}

relations:
  MountedOn: {on_target_destroyed: destroy}
  AimedAt: {on_target_destroyed: unlink}

events:
  Hit: {fields: {victim: entity, damage: i32}}
  Sound:
    doc: It is heard once, however often a rollback runs its step.
    local: true
    fields: {noise: Noise}
  Stamp:
    doc: One shape to put on the screen. The Draw phase sends them from the back to the front.
    local: true
    fields: {look: Look, position: Vec2, facing: Vec2, opacity: f32}

phases:
  Simulate: {rate: 60, max_steps: 4}
  Hear: {local: true}
  Draw: {manual: true, local: true}

systems:
  # pilot.c, ship.c
  Pilot: {phase: Simulate, read: [Pose, Owner, Players], write: Helm, lookup: Near}
  Steer: {phase: Simulate, all: Ship, read: Helm, write: [Pose, Motion, Run]}
  # enemies.c
  Swarm: {phase: Simulate, parallel: true, write: Motion, read: [Pose, Hunter, Look, Run], lookup: [Near, Pose, Look]}
  Face: {phase: Simulate, parallel: true, all: Enemy, write: Pose, read: [Motion, Look]}
  # motion.c
  Move: {phase: Simulate, pure: true, write: [Pose, Motion]}
  Age: {phase: Simulate, pure: true, write: Life}
  Recover: {phase: Simulate, pure: true, write: Health}
  Expire: {phase: Simulate, parallel: true, read: Life}
  # waves.c
  Waves: {phase: Simulate, write: [Plan, Run]}
  Carry: {phase: Simulate, pure: true, write: [Pose, Orbit], order_by: MountedOn, via: {MountedOn: {read: Pose}}}
  Hatch: {phase: Simulate, all: [MountedOn, Look], write: [Brood, Pose, Run]}
  # combat.c
  Aim: {phase: Simulate, all: Turret, optional: AimedAt, write: [Pose, Run], lookup: Near}
  Fire: {phase: Simulate, read: Pose, write: [Gun, Run]}
  Strike: {phase: Simulate, parallel: true, read: Pose, write: Piercing, lookup: [Near, Look]}
  Ram: {phase: Simulate, parallel: true, all: Ship, read: [Pose, Look], lookup: [Near, Look]}
  Blast: {phase: Simulate, all: Nova, read: [Pose, Life], write: Look, lookup: Near}
  Damage: {phase: Simulate, event: Hit, write: Run}
  # sounds.c
  Listen: {phase: Hear, event: Sound, write: Speaker}
  # draw.c
  Follow: {phase: Draw, read: [Run, Controls], write: Camera}
  Paint: {phase: Draw, read: [Pose, Look, Life, Health, Camera], optional: [Life, Health], order_by: Look.layer}
