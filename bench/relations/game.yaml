components:
  Node: {fields: {depth: u32}}

relations:
  ChildOf: {on_target_destroyed: destroy}

systems:
  Deepen: {write: [Node], all: [ChildOf], order_by: ChildOf}
