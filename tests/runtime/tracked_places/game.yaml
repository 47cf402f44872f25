capacity: 6000
components:
  Spot: {tracked: true, fields: {x: f32, y: f32}}
  Level: {tracked: true, fields: {z: i16}}
  Twin: {doc: "Always has the values of those two.", fields: {x: f32, y: f32, z: i16}}
  Ghost:
  Walks:
  Glides:
  Seen: {fields: {tracked: u64, plain: u64}}
indexes:
  Near: {point: [Spot.x, Spot.y], cell: 2, none: Ghost}
  NearTwin: {point: [Twin.x, Twin.y], cell: 2, none: Ghost}
  Space: {point: [Spot.x, Spot.y, Level.z], cell: 3}
  SpaceTwin: {point: [Twin.x, Twin.y, Twin.z], cell: 3}
systems:
  Walk: {write: [Spot, Twin], all: Walks}
  Glide: {parallel: true, write: [Spot, Twin], all: Glides}
  Look: {parallel: true, write: Seen, read: Spot, lookup: [Near, NearTwin]}
  Draw: {local: true, read: Spot, all: Seen, lookup: [Near, NearTwin]}
