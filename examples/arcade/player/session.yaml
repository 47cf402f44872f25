# What the player's side remembers. It is in the world so that it outlasts a hot reload, and local so that
# it is not hashed, saved or rewound.

constants:
  HistoryMoments: 120

types:
  Role: {enum: [alone, player, spectator, replay]}
  Moment: {c_type: "struct WeftSnapshot *", opaque: true}

singletons:
  Session:
    local: true
    fields:
      role: Role
      clock: {type: f64, doc: The display's time at the last frame.}
      scene_age: {type: f32, doc: The time since the scene was read.}
      over: {type: bool, doc: The program has nothing more to do.}
      paused: bool
      rewinding: bool
      rewind_seconds: f32
      notice: string(24)
      notice_seconds: f32
  History:
    doc: The last few seconds, as a ring of snapshots.
    local: true
    fields: {moments: "Moment[HistoryMoments]", next: u32, count: u32, latest_step: u32}
