prefix: untracked

components:
  Position: {fields: {x: f32, y: f32}}
  Growth: {fields: {height: f32, water: f32}}

singletons:
  Sum: {fields: {value: u64}}
  Tiles: {list: u32}

entity_types:
  Tree: {components: [Position, Growth]}

indexes:
  Near: {point: [Position.x, Position.y], cell: 4}

systems:
  Notice: {changed: Position, write: Sum}
  Search: {write: Sum, lookup: Near}
