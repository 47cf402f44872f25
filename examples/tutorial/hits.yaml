singletons:
  Score: {fields: {points: i32}}

events:
  Hit: {fields: {row: i32}}

systems:
  Collide: {all: Bullet, read: Position}
  Reward: {event: Hit, write: Score}
  Win: {event: Hit, read: Wave, write: Round}
