components:
  Unit: {fields: {rank: i32}}
  Scenery:
relations: [ChildOf]
phases:
  Fixed: {rate: 60}
  Sorted: {manual: true}
systems:
  Step: {phase: Fixed}
  Minute: {phase: Fixed, interval: 60}
  Round: {phase: Fixed, interval: 300}
  Hour: {phase: Fixed, interval: 3600}
  ByRank: {phase: Sorted, read: Unit, order_by: [ChildOf, Unit.rank]}
