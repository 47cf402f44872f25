# One of each thing that a snapshot keeps from take to take.
capacity: 700

components:
  Position: {tracked: true, fields: {x: i32, y: i32}}
  Heat: {fields: {degrees: u8}}
  Chart: {tracked: true, capacity: 12, fields: {marks: "u32[1100]"}}
  Route: {tracked: true, capacity: 60, list: u64, max: 500}
  Title: {list: char, max: 20}
  Team: {fields: {number: u8}}
  Asleep:
  Pin: {local: true, tracked: true, fields: {to: entity}}

singletons:
  Tiles: {tracked: true, list: u16, max: 65536}
  Weather: {tracked: true, fields: {wind: i32}}
  Tally: {fields: {sum: u64}}

entity_types:
  Tree: {components: [Position]}
  Stove: {components: [Position, Heat]}

relations:
  ChildOf:
  Knows: {many: true, max: 4, symmetric: true}
  Owes: {many: true, max: 3, fields: {coins: i32}}

indexes:
  Awake: {key: Team.number, none: Asleep}
  Pinned: {key: Pin.to}

systems:
  Drift: {write: [Position, Route], all: Asleep}
  Survey: {changed: [Position, Route], write: Tally}
  Climb: {all: ChildOf, order_by: ChildOf, write: Tally}
  Draw: {local: true, changed: Route}
