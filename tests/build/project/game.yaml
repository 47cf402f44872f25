imports: [motion.yaml]
components:
  Health: {fields: {points: {type: i32, default: 100}}}
systems:
  Movement: {write: [Position], read: [Velocity]}
  Decay: {write: [Health]}
