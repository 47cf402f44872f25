components:
  Depth: {fields: {levels: u32}}

relations:
  ChildOf: {on_target_destroyed: destroy}

phases:
  Fixed: {rate: 50}
  Manual: {manual: true}

systems:
  Step: {phase: Fixed}
  Tenth: {phase: Fixed, interval: 0.1}
  Descend: {phase: Manual, write: Depth, optional: ChildOf, order_by: ChildOf}
