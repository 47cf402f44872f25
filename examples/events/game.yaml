components:
  Health: {fields: {name: string(16), points: i32}}
  Shielded: {timed: true}

singletons:
  Score: {fields: {points: i32}}

events:
  Hit: {timed: true, fields: {target: entity, damage: i32}}
  Defeated: {fields: {name: string(16)}}
  Sound: {fields: {file: string(16)}, local: true}

systems:
  Damage: {event: Hit}
  Reward: {event: Defeated, write: Score}
  Announce: {event: Defeated}
