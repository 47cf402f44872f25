# What the pinned scene lacks. A change here changes the hashes in town.c.
prefix: town
capacity: 300

components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {align: 32, fields: {x: f32, y: f32}}
  Badge: {fields: {number: i64}}
  Purse: {fields: {coins: u64, worth: f64}}
  Name: {list: char, max: 16}
  Visits: {list: u16, max: 8}

singletons:
  Ledger: {fields: {trail: u64}}
  Waiter: {local: true, fields: {met: bool}}

states:
  Activity: [Working, Resting]

relations:
  Likes: {many: true, max: 3, fields: {amount: i32}}

entity_types:
  Villager: {components: [Position, Velocity, Purse, Name, Visits, Working]}

indexes:
  ByNumber: {key: Badge.number}
  Near: {point: [Position.x, Position.y], cell: 4}

systems:
  Walk: {pure: true, write: Position, read: Velocity, all: Working}
  Trade: {parallel: true, write: Purse, read: [Position, Visits], lookup: [Near, Likes]}
  Audit: {write: Ledger, changed: Purse}
  Wait: {enabled: false, parallel: true, write: Waiter}
  Signal: {enabled: false, parallel: true, read: Ledger}
