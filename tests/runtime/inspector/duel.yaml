prefix: duel
types:
  Pad: {fields: {push: i8}}
network: {input: Pad, players: 1, rate: 60}
components:
  Health: {fields: {points: i32, flash: i32}}
  Armour: {tracked: true, fields: {plates: i32}}
  Archer: {fields: {victim: entity}}
systems:
  Recover: {pure: true, write: Health}
  Shoot: {parallel: true, read: Archer}
  Damage: {read: Archer}
