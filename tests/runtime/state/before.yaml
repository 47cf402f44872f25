# after.yaml's previous release.
prefix: before

types:
  Kind: {enum: [sword, nothing]}
  Item:
    fields:
      count: {type: i8, default: -1}
      kind: {type: Kind, default: nothing}
      name: {type: string(8), default: empty}
      gems: "u8[2]"

components:
  Body: {fields: {hp: i32}}
  Bag: {fields: {items: "Item[3]", slots: {type: "i32[3]", default: [5, 5, 5]}, steps: "i32[3]"}}
  Diary: {fields: {days: "u8[3]", text: string(16)}}
  Held: {fields: {kind: Kind}}
  Weather: {fields: {rain: u8}}
  Lock: {fields: {code: string(8)}}

singletons:
  Purse: {fields: {paid: i32, logged: i32}}

entity_types:
  Boss: {components: [Body]}
  Imp: {components: [Body]}
  Ghost:

phases:
  Update:
  Step: {rate: 1}

events:
  Gold: {fields: {amount: i32}}
  Gift: {fields: {amount: i32}}

systems:
  Log: {phase: Update, event: Gold, write: Purse}
  Pay: {phase: Update, event: Gold, write: Purse}
  Tick: {phase: Update, interval: 60, write: Purse}
