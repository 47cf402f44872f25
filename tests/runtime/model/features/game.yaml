imports: [../common.yaml]
capacity: 320

# A component's first field is its `value`, which the model checks by itself.
components:
  Path: {list: entity, max: 6}
  Cell: {fields: {value: u64}}
  Spot: {fields: {value: u64, x: i16, y: i16}}
  Large: {fields: {value: u64, filler: "u8[4200]", neighbour: entity}}
  Effort: {fields: {value: u64}}
  Stock: {fields: {value: u64, item: Item}}
  Glow: {local: true, fields: {value: u64}}
  Asleep: {disables: true, timed: Tick}

tables:
  Item: {fields: {price: i32}}

events:
  Alarm: {timed: Tick, fields: {about: entity}}

states:
  Activity: [Idle, Busy]

singletons:
  Route: {list: entity}

# No one of the first two may form a cycle, but together they can.
relations:
  Owner: {on_target_destroyed: destroy}
  Carrier: {on_target_destroyed: destroy}
  Chasing: {max_sources: 2}
  Likes: {many: true, max: 3, max_sources: 4, fields: {amount: u64, witness: entity}}
  Friends: {many: true, symmetric: true, max: 3, fields: {amount: u64, witness: entity}}

# Validation compares each index by key with a scan.
indexes:
  ByHooked: {key: Hooked.value, any: [Owner, Chasing], none: Tag}
  ByBoth: {key: [Scarce.value, Hooked.value]}
  ByCell: {key: Cell.value, any: [Activity, Likes, Plain], none: Tag}
  ByGlow: {key: Glow.value}
  Near: {point: [Spot.x, Spot.y], cell: 4}

families:
  Led: {via: {Chasing: {up: true, read: Scarce}}}
  Admired: {via: {Likes: {reverse: true, all: Tag}}}

phases:
  Work: {manual: true}
  Tick: {manual: true}
  Draw: {manual: true, local: true}

systems:
  Work: {phase: Work, parallel: true, write: Effort, lookup: [Likes, Path]}
  Replan: {phase: Work, changed: Path}
  Draw: {phase: Draw, read: Plain}
