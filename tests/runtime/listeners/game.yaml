components:
  Name: {fields: {letter: char}}
  Position: {fields: {x: i32}}
  Velocity: {fields: {x: i32}}
  Sprite: {hooks: [attach, detach], fields: {id: {type: i32, default: 1}}}
  Sound: {hooks: [attach, detach], fields: {id: {type: i32, default: 2}}}
  Handle: {hooks: detach, fields: {id: i32}}
  Next: {fields: {victim: entity}}
  Frozen:

entity_types:
  Mover: {components: [Name, Position, Velocity]}
  Ship:
    components: [Name, Sprite, Sound]
    args: {refuse: bool}
    callbacks: [create, update, destroy]

families:
  Movers: {all: [Position, Velocity]}
  Thawed: {all: Position, none: Frozen}

relations:
  ChildOf: {on_target_destroyed: destroy}

systems:
  Steer:
  Draw: {priority: -1}
