types:
  Side: {enum: [red, blue]}
components:
  Name: {fields: {text: string(8)}}
  Tile: {fields: {x: i16, y: i32}}
  Badge: {hooks: [attach], fields: {number: u64}}
  Team: {fields: {side: Side, ready: bool, leader: entity}}
  Handle: {local: true, fields: {id: u32}}
  Solid:
  Ghost:
  Position: {fields: {x: f32, y: f32}}
  Height: {fields: {z: f64}}
  Found: {fields: {others: i32, nearest: entity, on_tile: i32}}
entity_types:
  Wall: {components: [Tile, Solid]}
relations:
  ChildOf: {on_target_destroyed: destroy}
indexes:
  ByName: {key: Name.text}
  OnTile: {key: [Tile.x, Tile.y], all: Solid, none: Ghost}
  ByBadge: {key: Badge.number, any: [ChildOf, Solid]}
  ByTeam: {key: [Team.side, Team.ready, Team.leader, Name.text]}
  ByHandle: {key: Handle.id}
  Near: {point: [Position.x, Position.y], cell: 4, none: Ghost}
  Space: {point: [Position.x, Position.y, Height.z], cell: 3}
  Grid: {point: [Tile.x, Tile.y], cell: 2}
systems:
  Drift: {parallel: true, write: Position, all: Found}
  Search: {parallel: true, write: Found, read: Position, lookup: [Near, OnTile]}
