# What a reload brings.
prefix: later
components:
  Mana: {doc: New in this build., fields: {points: {type: i32, default: 7}}}
