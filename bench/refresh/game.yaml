components:
  Spot: {tracked: true, fields: {x: f32, y: f32}}
  Position: {fields: {x: f32, y: f32}}
  Walks: {fields: {dx: f32, dy: f32}}

entity_types:
  Tree: {components: [Spot]}
  Pawn: {components: [Spot, Walks]}
  PlainTree: {components: [Position]}
  PlainPawn: {components: [Position, Walks]}

indexes:
  Near: {point: [Spot.x, Spot.y], cell: 1}
  PlainNear: {point: [Position.x, Position.y], cell: 1}

systems:
  Walk: {write: [Spot, Walks]}
  PlainWalk: {write: [Position, Walks]}
