components:
  Widget: {fields: {z: i32}}
  Dot: {fields: {x: f32}}
  Lit:

events:
  Hit: {fields: {n: i32}}

relations: [ChildOf]

families:
  Unlit: {all: Dot, none: Lit}

phases:
  Events:
  Sorted: {manual: true}

systems:
  Damage: {phase: Events, event: Hit}
  Statistics: {phase: Events, event: Hit, interval: 1000000}
  ByKey: {phase: Sorted, read: Widget, order_by: Widget.z}
  ByDepth: {phase: Sorted, read: Widget, order_by: ChildOf}
