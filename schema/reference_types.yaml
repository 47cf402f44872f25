# The types of reference.yaml, which imports this file.
types:
  Faction: {enum: [neutral, player, {alien: {renamed_from: monster}}]}
  Colour:
    fields:
      rgba: {type: "u8[4]", default: [255, 255, 255, 255]}
  Quotient:
    doc: A type of the C library's.
    c_type: div_t
    header: <stdlib.h>
    fields: {quot: int, rem: int}
  Texture: {c_type: struct Texture *, opaque: true}
  Skill: {enum: [aim, dodge]}
  Rank: {enum: {cadet: 1, captain: 10}}
  Ability: {flags: [dash, cloak]}
