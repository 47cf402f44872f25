# It uses every module that has a part in the state.
types:
  Place: {fields: {floor: u8, room: i16}}

components:
  Position: {fields: {x: f32, y: f64}}
  Health: {fields: {points: {type: i32, default: 10}}}
  Address: {fields: {street: string(8), place: Place}}
  Path: {list: i32}
  Frozen:
  Selected: {local: true}

states:
  Mood: [Calm, Angry]

singletons:
  Log: {list: u16}
  Score: {fields: {points: i32}}

entity_types:
  Orc:
    components: {Position: , Health: {points: 30}, Path: }
    args: {refuse: bool}
    callbacks: [create]
  Rock: {components: Address}

indexes:
  ByRoom: {key: [Address.place.room, Address.street]}
  Near: {point: [Position.x, Position.y], cell: 4}

phases:
  Step: {rate: 1}
  Draw: {manual: true}

events:
  Hit: {fields: {damage: i32, victim: entity}}
  Polled: {fields: {id: u8}}
  Sound: {local: true, fields: {id: u8}}
  Wide: {fields: {cells: "i32[600]"}}

relations:
  ChildOf: {on_target_destroyed: destroy}
  Likes: {many: true, fields: {amount: i32}}
  Knows: {many: true}

systems:
  Damage: {phase: Step, event: Hit, write: Score}
  Flinch: {phase: Step, changed: Health}
  Paint: {phase: Draw, read: Position, order_by: Position.x}
