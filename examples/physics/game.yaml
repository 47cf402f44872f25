types:
  RigidBody: {c_type: "struct cpBody *", opaque: true}

components:
  Motion: {fields: {x: f64, y: f64, speed_x: f64, speed_y: f64}}
  Body: {local: true, hooks: [detach], fields: {rigid: RigidBody}}

families:
  Bodiless: {all: Motion, none: Body}

systems:
  ReadBack: {write: Motion, read: Body}
