components:
  Position: {fields: {x: f32, y: f32}}
  Found: {doc: "`last` makes each contender name the entities that it finds.", fields: {weight: u64, last: entity}}
  Cellmate: {doc: The next in the same cell of the hand-written grid., fields: {next: entity}}

entity_types:
  Bird: {components: [Position, Found, Cellmate]}

indexes:
  Near: {point: [Position.x, Position.y], cell: 1}

systems:
  Search: {write: Found, read: Position, lookup: Near}
  FillGrid: {write: Cellmate, read: Position}
  SearchGrid: {write: Found, read: Position}
