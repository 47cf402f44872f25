prefix: game
capacity: 36000

components:
  Unit: {fields: {number: i32, rank: i32, pulses: i32, age: f32}}
  Boss: {fields: {number: i32}}
  Wish: {fields: {target: entity}}
  Fertile:

singletons:
  Log: {fields: {count: i32, numbers: "i32[24000]"}}
  Tally: {fields: {sum: i32}}

relations:
  ChildOf: {on_target_destroyed: destroy}

events:
  Report: {fields: {number: i32}}
  Salutation: {fields: {from: entity}}

phases:
  Fixed: {rate: 4}
  Late:

systems:
  Age: &parallel {phase: Fixed, parallel: true, enabled: false, write: Unit}
  Pulse: {<<: *parallel, phase: Late, interval: 0.5}
  Promote: {<<: *parallel, phase: Late}
  Parade: {<<: *parallel, phase: Late, write: Log, read: Unit, order_by: -Unit.rank}
  Salute: {<<: *parallel, phase: Late, write: [], order_by: Unit.rank}
  Speak: {<<: *parallel, write: [], read: Unit}
  Record: {<<: *parallel, phase: Late, write: Log, event: Report}
  Echo: {<<: *parallel, phase: Late, write: Tally, event: Report}
  Ask: {<<: *parallel, phase: Late, write: [], read: Wish}
  Breed: {<<: *parallel, phase: Late, write: [], all: Fertile}
  Obey: {<<: *parallel, phase: Late, read: ChildOf, lookup: [Boss, ChildOf]}
