components:
  Orbit: {fields: {angle: f32, speed: f32}}
  Seed: {fields: {value: u64}}

singletons:
  Left: {fields: {sum: u64}}
  Right: {fields: {sum: u64}}

entity_types:
  Particle: {components: [Orbit, Seed]}

systems:
  Advance: {write: [Orbit], parallel: true, enabled: false}
  Stir: {write: [Seed], parallel: true, enabled: false}
  Grind: {write: [Seed], parallel: true, enabled: false}
  # Writing a singleton keeps each of these in one piece.
  SumLeft: {write: [Left], read: [Seed], parallel: true, enabled: false}
  SumRight: {write: [Right], read: [Seed], parallel: true, enabled: false}
