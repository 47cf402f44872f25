# What the twins share.

components:
  Velocity: {fields: {x: f32}}
  Cell: {fields: {number: u8}}
  Frozen:
  Asleep: {disables: true}

states:
  Activity: [Idle, Busy]

relations:
  ChildOf: {on_target_destroyed: destroy}
  Chases:
  Likes: {many: true, max: 3, fields: {amount: u32}}

entity_types:
  Tree: {components: [Position, Pose]}
  Wolf: {components: [Position, Velocity, Health]}

indexes:
  ByCell: {key: Cell.number}
  Near: {point: [Position.x, Position.y], cell: 8, none: Frozen}

phases:
  Play:
  Draw: {local: true}

systems:
  Move: {phase: Play, pure: true, write: Position, read: Velocity, none: Frozen}
  Heal: {phase: Play, parallel: true, write: [Health, Pose], optional: Pose, all: Busy}
  Stack: {phase: Play, parallel: true, write: Pose, order_by: ChildOf, all: ChildOf, via: {ChildOf: {read: Pose, match: optional}}}
  Bound: {phase: Play, parallel: true, changed: Position, write: Pose, none: Idle}
  Wander: {phase: Play, write: [Path, Position, Score, Tiles], all: Idle, lookup: Near}
  Notice: {phase: Play, changed: Position, none: Frozen}
  Flinch: {phase: Play, changed: [Health, Position], write: Health, any: [Idle, Busy]}
  Replan: {phase: Play, changed: Path}
  Adopt: {phase: Play, changed: Chases}
  Descend: {phase: Play, changed: Pose, order_by: ChildOf}
  Hunt: {phase: Play, changed: Health, via: {Chases: {none: Frozen}}}
  Mixed: {phase: Play, changed: [Position, Velocity]}
  Redraw: {phase: Draw, changed: Position, write: Marker}
