doc: The game with one system renamed and the others gone, and a narrower field.
components:
  Life: {renamed_from: Health, fields: {shield: {type: u8, default: 3}, hp: {type: i8, renamed_from: points}}}
systems:
  Look: {renamed_from: Notice, changed: Life}
