components:
  Part: {fields: {name: string(16), offset: i32, x: i32}}
  Light: {fields: {lumens: i32}}
  Aim: {fields: {at: entity}}
  Gun:

relations:
  ChildOf: {on_target_destroyed: destroy}
  Chases:
  Mans: {max_sources: 1}

families:
  Threats: {via: {Aim.at: {read: Part, via: {ChildOf: {read: Part}}}}}
  FreeGuns: {all: [Part, Gun], via: {Mans: {reverse: true, match: none}}}
  Lit: {all: Part, via: {ChildOf: {up: true, read: Light}}}

systems:
  Place: {pure: true, write: Part, order_by: ChildOf, via: {ChildOf: {read: Part, match: optional}}}
