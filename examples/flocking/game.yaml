components:
  Position: {fields: {x: f32, y: f32}}
  Heading: {fields: {x: f32, y: f32}}
  Urge: {fields: {x: f32, y: f32}}
  Cellmate: {doc: The next bird in the same cell of the grid., fields: {next: entity}}

singletons:
  Grid: {fields: {first: "entity[12][12]"}}

entity_types:
  Bird: {components: [Position, Heading, Urge, Cellmate]}

systems:
  ClearGrid: {parallel: true, write: Grid}
  FillGrid: {parallel: true, write: [Grid, Cellmate], read: Position}
  Steer:
    parallel: true
    write: Urge
    read: [Position, Heading, Grid]
    lookup: [Position, Heading, Cellmate]
  Fly: {parallel: true, write: [Position, Heading], read: Urge}
