imports: [../motion/game.yaml]

components:
  Location: {fields: {x: f32, y: f32, z: f32}}
  Heading: {fields: {x: f32, y: f32, z: f32}}

groups: [TagA, TagB, TagC, TagD, TagE, TagF, TagG, TagH, TagI, TagJ]

entity_types:
  Flyer: {components: [Location, Heading]}

systems:
  MoveInParallel: {write: [Position], read: [Velocity], parallel: true}
  Fly: {write: [Location], read: [Heading]}
