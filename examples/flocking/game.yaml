components:
  Position: {fields: {x: f32, y: f32}}
  Heading: {fields: {x: f32, y: f32}}
  Urge: {fields: {x: f32, y: f32}}

entity_types:
  Bird: {components: [Position, Heading, Urge]}

indexes:
  Near: {point: [Position.x, Position.y], cell: 0.6}

systems:
  Steer:
    parallel: true
    write: Urge
    read: [Position, Heading]
    lookup: [Near, Position, Heading]
  Fly: {parallel: true, write: [Position, Heading], read: Urge}
