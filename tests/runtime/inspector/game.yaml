imports: [../../../examples/inspector/game.yaml]
components:
  Fuse: {fields: {left: {type: i32, default: 3}}}
  Glow: {timed: Physics, fields: {level: i32}}
  Burnt: {}
  Burns: {fields: {fuel: Fuel}}
events:
  Flare: {timed: Physics, fields: {about: entity}}
tables:
  Fuel: {fields: {price: i32, leaves: Fuel, sparks: {list: u8}}}
singletons:
  # How the tests in tests/inspector drive the puppet, and what they learn from it.
  Orders: {local: true, fields: {reload: bool, quit: bool, stall_ms: u32, thin_out: bool, compact: bool, spoil: entity, heal: entity, light: entity, save_as: string(512)}}
  Report: {local: true, fields: {hash: u64, valid: bool, loops: u32, banners_destroyed: u32}}
relations:
  Pals: {many: true, symmetric: true}
entity_types:
  Banner: {callbacks: [destroy]}
families:
  Tools: {via: {PartOf: {all: Person}}}
phases:
  Draw: {manual: true, local: true}
systems:
  Burn: {phase: Physics, write: Fuse, none: Burnt, parallel: true}
  Shine: {phase: Physics, write: Glow, all: Fuse, none: Burnt, parallel: true}
  Paint: {phase: Draw, write: Report}
