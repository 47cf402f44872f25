components:
  Fuse: {align: 64, hooks: [attach, detach], fields: {seconds: f32}}
entity_types:
  Rocket:
    components: [Fuse]
    args: {metres: {type: f32, default: 300}}
    callbacks: [create, update, destroy]
