components:
  Health: {fields: {points: {type: i32, default: 10}}}
  Aim: {fields: {at: entity}}
  Frozen:
relations:
  ChildOf: {on_target_destroyed: destroy}
